"""Run the unit tests and nbval. With --all, run every test. Other arguments go to pytest."""

import argparse
import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path


def get_chromium() -> None:
    if shutil.which("chromium"):
        return
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    if is_root and shutil.which("apt-get") and platform.freedesktop_os_release()["ID"] == "debian":
        subprocess.run(["apt-get", "update", "-qq"], check=True)
        subprocess.run(["apt-get", "install", "-y", "-qq", "chromium"], check=True)
    else:
        libraries = ["--with-deps"] if is_root else []
        playwright = [sys.executable, "-m", "playwright"]
        subprocess.run([*playwright, "install", *libraries, "chromium"], check=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("--all", action="store_true", help="this gets Chromium, if there is none")
    given, others = parser.parse_known_args()
    pytest = [sys.executable, "-m", "pytest", "-q", "-n", "2", "--dist", "loadgroup"]
    pytest.append("--no-loadscope-reorder")  # so that the longest group starts first
    if given.all:
        get_chromium()
    else:
        pytest += ["-m", "not slow and not browser"]
    sys.exit(subprocess.run([*pytest, *others], cwd=Path(__file__).parents[1]).returncode)
