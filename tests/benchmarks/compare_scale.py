"""The time and memory of `compare` on 10,000 rows by 20 columns, and on ten times the rows.

Run from the repository's root: python -m tests.benchmarks.compare_scale
"""

import resource
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from tempfile import TemporaryDirectory

from sklearn.datasets import make_classification

import rolab
from rolab.comparison.compare import compare
from rolab.comparison.trial import DEFAULT_METHODS


def megabytes():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (
        1e6 if sys.platform == "darwin" else 1e3
    )


def measured(rows, methods):
    data = rolab.Dataset(*make_classification(rows, 20, n_informative=8, random_state=0))
    before, start = megabytes(), time.perf_counter()
    with TemporaryDirectory() as folder:
        compare(data, methods, out_dir=folder, progress=False)
    return time.perf_counter() - start, megabytes() - before


def in_a_fresh_process(*case):
    with ProcessPoolExecutor(1) as pool:
        return pool.submit(measured, *case).result()


if __name__ == "__main__":
    print("10,000 rows, by default: {:.0f} s, {:.0f} MB".format(*in_a_fresh_process(10_000, None)))
    others = [name for name in DEFAULT_METHODS if name != "Forest"]
    small, large = (in_a_fresh_process(rows, others) for rows in (10_000, 100_000))
    print("10,000 rows, without the forest: {:.1f} s, {:.0f} MB".format(*small))
    print("100,000 rows, without the forest: {:.1f} s, {:.0f} MB".format(*large))
    print(f"Ratios: {large[0] / small[0]:.1f} in time, {large[1] / small[1]:.1f} in memory")
