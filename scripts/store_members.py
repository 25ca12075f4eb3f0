"""Run lesson 05's study of ensembles' members, and store it in data/studies.

Run it after any change to a method's results: python scripts/store_members.py
"""

import warnings

import pandas as pd
from tqdm import tqdm

import rolab
from rolab.datasets.bundled import PAPER_2007
from rolab.lessons.why_oracles_work.members import MOST_ROWS_FOR_TREES, REPEATS, STORED, measure

if __name__ == "__main__":
    # scikit-learn doubts that a small side of an oracle, with its many classes, has classes at all.
    warnings.filterwarnings("ignore", "The number of unique classes")
    n_rows = rolab.list_datasets()["rows"]
    plan = [
        (name, base, repeat)
        for base, repeats in REPEATS.items()
        for name in PAPER_2007
        for repeat in range(repeats)
        if base == "NB" or n_rows[name] <= MOST_ROWS_FOR_TREES
    ]
    results = pd.concat(measure(*task) for task in tqdm(plan))
    results.to_csv(STORED, index=False, float_format="%.6f")
