"""The time of `compare` beside release 88ac8f4's, and its growth with ten times the rows.

Run from a clone's root: python -m tests.benchmarks.compare_scale
"""

import json
import shutil
import subprocess
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from rolab.comparison.trial import DEFAULT_METHODS

RELEASE = "88ac8f4"
MEASURE = """
import json, resource, sys, tempfile, time
from sklearn.datasets import make_classification
from rolab import Dataset, compare

rows, methods = json.loads(sys.argv[1])
data = Dataset(*make_classification(rows, 20, n_informative=8, random_state=0))
peak = lambda: resource.getrusage(0).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
before, start = peak(), time.perf_counter()
with tempfile.TemporaryDirectory() as folder:
    compare(data, methods, out_dir=folder, progress=False)
print(json.dumps([time.perf_counter() - start, peak() - before]))
"""


def measured(checkout, rows, methods=None):
    """Seconds and megabytes, in a fresh process that imports the rolab in `checkout`."""
    command = [sys.executable, "-c", MEASURE, json.dumps([rows, methods])]
    return json.loads(subprocess.check_output(command, cwd=checkout).splitlines()[-1])


if __name__ == "__main__":
    with TemporaryDirectory() as release:
        subprocess.run(["git", "archive", "-o", f"{release}/all.zip", RELEASE], check=True)
        shutil.unpack_archive(Path(release, "all.zip"), release)
        for rows, turns in [(200, 5), (10_000, 1)]:
            times = [[measured(at, rows)[0] for at in (release, ".")] for _ in range(turns)]
            ratios = sorted(round(new / old, 2) for old, new in times)
            print(
                f"{rows:,} rows: {median(new for _, new in times):.1f} s, "
                f"{median(ratios)} times the release's (each turn: {ratios})",
                flush=True,
            )
    others = [name for name in DEFAULT_METHODS if name != "Forest"]
    small, large = (measured(".", rows, others) for rows in (10_000, 100_000))
    print("10,000 rows, without the forest: {:.1f} s, {:.0f} MB".format(*small))
    print("100,000 rows, without the forest: {:.1f} s, {:.0f} MB".format(*large))
    print(f"Ratios: {large[0] / small[0]:.1f} in time, {large[1] / small[1]:.1f} in memory")
