"""Run the 2007 paper's experiments in full, and store them in data/studies.

Run it after any change to a method's results: python scripts/store_ranks.py WORK_FOLDER
It resumes from WORK_FOLDER, so give it an empty one after such a change.
"""

import sys
from pathlib import Path

import rolab
from rolab.datasets.bundled import PAPER_2007
from rolab.experiments.methods import ENSEMBLES
from rolab.experiments.stored import table_methods

STUDIES = Path(__file__).parent.parent / "data" / "studies"

if __name__ == "__main__":
    for table, names in ((2, rolab.METHODS), (3, list(ENSEMBLES))):
        folder = Path(sys.argv[1], f"table{table}")
        results = rolab.run_study(table_methods(table, names), PAPER_2007, out_dir=folder)
        compression = {"method": "gzip", "mtime": 0}  # the same results give the same bytes
        results.to_csv(STUDIES / f"table{table}.csv.gz", index=False, compression=compression)
