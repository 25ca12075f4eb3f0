"""Remake the runs in data/studies/mcnemar/: python scripts/store_mcnemar_studies.py"""

from threadpoolctl import threadpool_limits
from tqdm import tqdm

from rolab.experiments.mcnemar_studies import FOLDER, JOBS, run_jobs

if __name__ == "__main__":
    with threadpool_limits(1):
        results = run_jobs(tqdm(JOBS, unit="run"))
    for name, table in [("scores", results.scores), ("pairs", results.pairs)]:
        table.to_csv(FOLDER / f"{name}.csv", index=False, float_format="%.7g", lineterminator="\n")
