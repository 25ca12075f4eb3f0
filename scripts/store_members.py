"""Run lesson 05's study of ensembles' members, and store it in data/studies.

Run it after any change to a method's results: python scripts/store_members.py
"""

from itertools import product

import pandas as pd
from tqdm import tqdm

from rolab.datasets.bundled import PAPER_2007
from rolab.lessons.why_oracles_work.members import REPEATS, STORED, measure

if __name__ == "__main__":
    results = pd.concat(measure(*task) for task in tqdm([*product(PAPER_2007, range(REPEATS))]))
    results.to_csv(STORED, index=False, float_format="%.6f")
