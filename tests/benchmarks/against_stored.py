"""How many of the stored Table 2's fold results today's code gives again, to the row.

Run: python -m tests.benchmarks.against_stored [REPEATS]
"""

import sys

import rolab
from rolab.datasets.bundled import PAPER_2007

if __name__ == "__main__":
    repeats = int(sys.argv[1]) if sys.argv[1:] else 1
    fresh = rolab.run_study(rolab.METHODS, PAPER_2007, repeats=repeats)
    both = fresh.merge(rolab.stored_study(2), on=["dataset", "method", "repeat", "fold"])
    differs = both["correct_x"] != both["correct_y"]
    print(f"{(~differs).sum():,} of {len(both):,} agree ({(~differs).mean():.2%}).")
    print(both[differs].groupby(["dataset", "method"]).size().to_string())
