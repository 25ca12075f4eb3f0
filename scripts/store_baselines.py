"""Run scikit-learn's three baselines on the 2007 paper's sets, and store the results.

PYTHONPATH=notebooks python scripts/store_baselines.py
"""

import rolab
from lessons._shared.stored_ranks import BASELINES, STORED_BASELINES
from rolab.datasets.bundled import PAPER_2007

if __name__ == "__main__":
    results = rolab.run_study(BASELINES, PAPER_2007, repeats=1)
    compression = {"method": "gzip", "mtime": 0}  # the same results give the same bytes
    results.to_csv(STORED_BASELINES, index=False, compression=compression)
