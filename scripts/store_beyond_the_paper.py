"""Run lesson 06c's study, and store it in data/studies. It takes some 20 minutes on two cores.

Run it after any change to a method's results: python scripts/store_beyond_the_paper.py
"""

from itertools import product

import pandas as pd
from joblib import Parallel, delayed
from tqdm import tqdm

from rolab.datasets.bundled import PAPER_2007
from rolab.lessons.beyond_the_paper.study import FOLDS, NEW_SPEAKERS, STORED, measure

if __name__ == "__main__":
    plan = list(product([*PAPER_2007, NEW_SPEAKERS], range(FOLDS)))
    folds = Parallel(n_jobs=-1, return_as="generator")(delayed(measure)(*task) for task in plan)
    compression = {"method": "gzip", "mtime": 0}  # the same results give the same bytes
    pd.concat(tqdm(folds, total=len(plan))).to_csv(STORED, index=False, compression=compression)
