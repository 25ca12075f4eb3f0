"""The report of a rank study: report.html, ranks.csv and a verdict for the terminal."""

from pathlib import Path

import pandas as pd

from rolab import stats
from rolab._files import csv_text, write_files
from rolab.experiments.paper2007 import is_whole_experiment, paper_claims, paper_ranks, spearman
from rolab.experiments.rank_tables import rank_table, records, score_table
from rolab.plots.ranks import benefit_bars, critical_difference_diagram, ranks_against_paper
from rolab.reports.page import Page
from rolab.reports.saving import REPORT
from rolab.stats.results import counted

SIZES = {
    2: "Every ensemble has 25 members.",
    3: "The nine ensembles without an oracle have 50 members; those with one have 25.",
}


def write_ranks_report(results: pd.DataFrame, out_dir: str | Path, *, table: int = 2) -> str:
    """Write (or rewrite) the report in a study's own folder, and return its verdict."""
    paper = paper_ranks(table)
    scores = score_table(results)
    ours = rank_table(scores)
    # Ranks depend on the whole field, so only the whole experiment is set beside the paper.
    comparable = is_whole_experiment(scores) and len(ours) == len(paper)
    claims = paper_claims(scores, table=table)
    verdict = "\n".join(_verdict(scores, ours, paper if comparable else None, claims))

    page = Page(f"The rank experiment: Table {table}")
    page.paragraph(
        "A rerun of Rodríguez and Kuncheva, Naïve Bayes Ensembles with a Random Oracle (2007), "
        f"from {len(results):,} fitted models. {SIZES[table]} L- marks the linear oracle and S- "
        "the spherical one. Single is one Naive Bayes, with no ensemble. In boosting, (W) gives "
        "each member the rows' weights, and (S) gives it a sample drawn by them. "
        "A method's score on a data set is its mean accuracy over the folds."
    )
    page.verdict(verdict)
    _add_ranks(page, ours, paper if comparable else None)
    page.heading("The paper's claims")
    page.table(claims, index=True)
    _add_differences(page, scores)
    page.heading("Accuracy on each data set")
    page.table(
        scores[ours.index].T, index=True, formats=dict.fromkeys(map(str, scores.index), ".1%")
    )

    figures = ours.assign(paper_rank=paper["rank"]) if comparable else ours
    folder = Path(out_dir).expanduser()
    folder.mkdir(parents=True, exist_ok=True)
    write_files(folder, {"ranks.csv": csv_text(figures.reset_index()), REPORT: page.html()})
    return verdict


def _verdict(
    scores: pd.DataFrame, ours: pd.DataFrame, paper: pd.DataFrame | None, claims: pd.DataFrame
) -> list[str]:
    size = f"{counted(len(ours), 'method')} on {counted(len(scores), 'data set')}"
    if len(ours) == 1:
        mean = scores.to_numpy().mean()
        return [f"{size}: {ours.index[0]} has a mean accuracy of {mean:.1%}, and no rival to rank."]
    best = ours["rank"].min()
    leaders = ", ".join(ours.index[ours["rank"] == best])
    lines = [f"{size}. Best average rank: {leaders} ({best:.2f}).", str(stats.friedman(scores))]
    if len(pairs := ours.dropna()):
        won = pairs["significant"] & (pairs["wins"] > pairs["losses"])
        lines.append(
            f"The oracle's benefit is positive in {(pairs['benefit'] > 0).sum()} of "
            f"{counted(len(pairs), 'pair')}; the sign test shows a significant win in {won.sum()}."
        )
    if paper is not None and (rho := spearman(ours, paper)) is not None:
        lines.append(f"The Spearman correlation with the paper's average ranks is {rho:.3f}.")
    if not is_whole_experiment(scores):
        return [*lines, "The paper's claims need its 30 methods and 35 sets, so none is tested."]
    failed = claims[claims["verdict"] != "holds"]
    lines.append(f"Of the paper's {len(claims)} claims, {len(claims) - len(failed)} hold here.")
    return lines + [f"Does not hold: {claim} ({why})." for claim, why in failed["ours"].items()]


def _add_ranks(page: Page, ours: pd.DataFrame, paper: pd.DataFrame | None) -> None:
    page.heading("Average ranks")
    caption = "Rank 1 is the best."
    if records(ours).any():
        caption += (
            " Win-tie-loss counts data sets against the same ensemble without the oracle, and • "
            "marks a significant sign test (0.05, not corrected for the number of tests). The "
            "benefit is the average rank gained on that ensemble."
        )
    page.figure(benefit_bars(ours, paper=paper), caption=caption)
    if paper is not None:
        page.figure(
            ranks_against_paper(ours, paper),
            caption="A method below the diagonal ranks better here than in the paper.",
        )


def _add_differences(page: Page, scores: pd.DataFrame) -> None:
    if min(scores.shape) < 2:
        return
    page.heading("Which methods differ?")
    page.figure(
        critical_difference_diagram(scores),
        caption=f"{stats.nemenyi(scores)} Methods that share a bar may still differ: these data "
        "sets are not enough to show it.",
    )
