"""`python -m rolab` is the `rolab` command."""

import os
import sys

if __name__ == "__main__":
    # Python has put the working folder first, where a student's random.py would hide its own.
    sys.path.sort(key=lambda folder: folder == os.getcwd())
    from rolab.cli import main

    raise SystemExit(main())
