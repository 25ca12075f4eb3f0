"""Why did MultiBoost fall in the 2007 paper's Table 3? A guess, put to the test.

Weka's MultiBoost is told the number of sub-committees, not their size. Left at 5, it makes them
5 long at L = 25, as the paper says, but 10 long at L = 50.
"""

from pathlib import Path

import pandas as pd

from rolab import MultiBoost, paper_ranks, score_table, stats

STORED = Path(__file__).with_name("multiboost-long.csv.gz")


def long_multiboosts() -> dict[str, MultiBoost]:
    return {
        f"MultiBoost ({letter})": MultiBoost(
            n_estimators=50, subcommittee_size=10, resample=letter == "S"
        )
        for letter in "SW"
    }


def multiboost_ranks(scores_25: pd.DataFrame, scores_50: pd.DataFrame) -> pd.DataFrame:
    """Plain MultiBoost's average ranks in Table 2, in Table 3, and there with long committees."""
    long = score_table(pd.read_csv(STORED))
    ranks = {
        "paper, 25 members": paper_ranks(2)["rank"],
        "paper, 50 members": paper_ranks(3)["rank"],
        "ours, 25 in 5s": stats.average_ranks(scores_25),
        "ours, 50 in 5s": stats.average_ranks(scores_50),
        "ours, 50 in 10s": stats.average_ranks(scores_50.assign(**long.to_dict("series"))),
    }
    return pd.DataFrame(ranks).loc[long.columns]
