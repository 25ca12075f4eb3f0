"""Write the stored 2007 study's figures into docs/, between the marks that ask for them.

python -m scripts.reproduction_2007                 add --rerun to redo the MultiBoost run first
"""

import re
import sys
from pathlib import Path

import pandas as pd

import rolab
from rolab.datasets.bundled import PAPER_2007
from rolab.experiments.paper2007 import spearman
from rolab.experiments.rank_tables import records
from scripts.multiboost_guess import (
    STORED,
    long_multiboosts,
    multiboost_ranks,
)

ROOT = Path(__file__).parents[1]
MARKED = re.compile(r"(<!-- 2007 (\w+) -->\n).*?(<!-- end -->)", re.DOTALL)


def gaps_to_weka(scores: pd.DataFrame) -> pd.Series:
    """Our mean accuracy minus Weka's, in points, over the sets where Weka ran all ten folds."""
    weka = pd.read_csv(ROOT / "tests" / "experiments" / "weka_2007.csv", index_col="dataset")
    return 100 * (scores.loc[weka.index] - weka).mean()


def markdown(table: pd.DataFrame) -> str:
    rows = [[table.index.name, *table.columns], ["---"] * (table.shape[1] + 1), *table.itertuples()]
    cells = ([f"{c:.2f}" if isinstance(c, float) else c for c in row] for row in rows)
    return "\n".join(f"| {' | '.join(row)} |" for row in cells)


def sections() -> dict[str, str]:
    scores = {table: rolab.score_table(rolab.stored_study(table)) for table in (2, 3)}
    claims = rolab.paper_claims(scores[2], scores_50=scores[3])
    failed = claims.index[claims["verdict"] != "holds"]
    summary = f"{len(claims) - len(failed)} of the {len(claims)} claims hold."
    if len(failed):
        summary += " **These do not:**\n\n" + "\n".join(f"- {claim}." for claim in failed)

    columns, correlations, gaps = {}, [], gaps_to_weka(scores[2])
    for table in (2, 3):
        ours, paper = rolab.rank_table(scores[table]), rolab.paper_ranks(table)
        correlations.append(f"**{spearman(ours, paper):.3f}** for Table {table}")
        columns |= {f"Table {table}: ours": ours["rank"], f"Table {table}: paper": paper["rank"]}
        if table == 2:
            columns |= {"record: ours": records(ours), "record: paper": records(paper)}
    methods = pd.DataFrame(columns).assign(**{"accuracy − Weka's": gaps.map("{:+.2f}".format)})
    agreement = (
        f"The Spearman correlation with the paper's average ranks is {' and '.join(correlations)}."
        f"\nThe largest gap to Weka's accuracy is **{gaps.abs().max():.2f} points** "
        f"({gaps.abs().idxmax()})."
    )
    by_rank = methods.sort_values("Table 2: ours", kind="stable").rename_axis("method")
    return {
        "claims": f"{summary}\n\n{markdown(claims)}",
        "methods": f"{agreement}\n\n{markdown(by_rank)}",
        "multiboost": markdown(multiboost_ranks(scores[2], scores[3]).rename_axis("method")),
    }


def marked_pages() -> list[Path]:
    return [p for p in (ROOT / "docs").glob("*.md") if MARKED.search(p.read_text("utf-8"))]


def filled(page: Path) -> str:
    texts = sections()
    return MARKED.sub(lambda m: f"{m[1]}\n{texts[m[2]]}\n\n{m[3]}", page.read_text("utf-8"))


if __name__ == "__main__":
    if "--rerun" in sys.argv:
        results = rolab.run_study(long_multiboosts(), PAPER_2007)
        results.to_csv(STORED, index=False, compression={"method": "gzip", "mtime": 0})
    for page in marked_pages():
        page.write_text(filled(page), "utf-8")
        print("wrote", page.name)
