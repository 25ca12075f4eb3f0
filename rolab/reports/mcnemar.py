"""`rolab reproduce mcnemar`: the 2015 study run afresh, and set beside the paper."""

from pathlib import Path

import pandas as pd
from tqdm import tqdm

from rolab import stats
from rolab.experiments.mcnemar_studies import (
    SEEDS,
    SIZES,
    kappa_ranges,
    run_jobs,
    stored_mcnemar,
    survival,
    whole,
)
from rolab.experiments.paper2015 import (
    DATASETS,
    MENDED,
    METHODS,
    STUDENTS,
    arrow,
    pairs_beside_paper,
    paper_pairs,
    paper_scores,
    scores_beside_paper,
    winners,
)
from rolab.plots.mcnemar import false_alarm_rates
from rolab.plots.paper2015 import score_figure, z_against_size, z_over_seeds
from rolab.reports.page import Page
from rolab.reports.saving import check_out_dir, save_report

FILES = ("scores.csv", "pairs.csv")
EXTRA_TABLES = {
    "mended-scores.csv": ("paper", "scores"),
    "mended-pairs.csv": ("paper", "pairs"),
    "sizes.csv": ("sizes", "pairs"),
    "fold-seeds.csv": ("seeds", "pairs"),
    "stacking.csv": ("stacking", "scores"),
    "false-alarms.csv": ("false-alarms", "pairs"),
}
SAME_FIGURE = 1e-4  # the paper prints four decimals


def reproduce_mcnemar(out_dir: str | Path, *, extras: bool = False) -> str:
    """Write report.html, scores.csv and pairs.csv, and return the verdict.

    `extras` adds the studies that go past the paper, from the results that ship with the package.
    """
    check_out_dir(out_dir, (*FILES, *(EXTRA_TABLES if extras else ())))
    results = run_jobs(tqdm(whole("paper", DATASETS), unit="data set", leave=False))
    job_fields = ["study", "rows", "seed"]
    scores = scores_beside_paper(results.scores.drop(columns=job_fields))
    pairs = pairs_beside_paper(results.pairs.drop(columns=job_fields)).drop(columns="paper_ahead")
    pairs["p_holm"] = stats.holm(pairs["p_value"])
    verdict = _verdict(scores, pairs)
    tables = dict(zip(FILES, (scores, pairs), strict=True))

    page = Page("Can multiple models improve Naive Bayes? The 2015 study, rerun")
    page.paragraph(
        "A rerun of Tahir, Shaukat and Kanwal (2015): Weka's Naive Bayes (NB) against Bagging and "
        "Boosting of ten NBs, and Stacking of NB and 1-NN under a logistic model. It is one "
        "10-fold cross-validation on Weka's folds for seed 1, with the data as the paper ran it: "
        "Yeast with its column of protein names, and the first 258 rows of User Knowledge. The "
        "Students set is not public, so its figures are the paper's alone."
    )
    page.verdict(verdict)
    _add_table_4(page, pairs)
    _add_scores(page, scores)
    _add_ranges(page)
    if extras:
        tables |= {name: stored_mcnemar(s, table=t) for name, (s, t) in EXTRA_TABLES.items()}
        _add_extras(page, tables)
    save_report(out_dir, page, tables)
    return verdict


def _verdict(scores: pd.DataFrame, pairs: pd.DataFrame) -> str:
    fixed = scores[scores["method"].isin(["NB", "Boosting"])]
    same = sum(
        ((fixed[m] - fixed[f"paper_{m}"]).abs() < SAME_FIGURE).sum() for m in ("kappa", "rmse")
    )
    lines = [
        f"NB and Boosting draw no random numbers: {same} of their {2 * len(fixed)} kappas and "
        "RMSEs equal the paper's to four decimals.",
        f"Table 4: {pairs['agrees'].sum()} of our {len(pairs)} verdicts agree with the paper's.",
    ]
    seeds = survival(stored_mcnemar("seeds"))
    for row in pairs[~pairs["agrees"]].to_dict("records"):
        agree = seeds["agree"][row["dataset"], row["a"], row["b"]]
        lines.append(
            f"  {row['dataset']}, {row['a']} and {row['b']}: z = {row['z']:.3f} here, "
            f"{row['paper_z']:.3f} in the paper, whose verdict comes on {agree} of {len(SEEDS)} "
            "stored seeds."
        )
    for method in METHODS[1:]:
        own = pairs[(pairs["a"] == "NB") & (pairs["b"] == method)]
        outcomes = {method: "better on", "NB": "worse on", "": "no difference shown on"}
        parts = [
            f"{words} {', '.join(datasets)}"
            for winner, words in outcomes.items()
            if len(datasets := own["dataset"][own["winner"] == winner])
        ]
        lines.append(f"{method} against NB: {'; '.join(parts)}.")
    lines.append(
        "These follow the paper's rule (z of 1.96 on pooled folds), which is too eager. Of the "
        f"{(pairs['winner'] != '').sum()} significant pairs, {(pairs['p_holm'] <= 0.05).sum()} "
        "survive Holm's correction."
    )
    return "\n".join(lines)


def _triangle(pairs: pd.DataFrame) -> pd.DataFrame:
    """The layout of Table 4: a row for each data set and first method, a column for the second."""
    cells = pairs.assign(cell=list(map(arrow, pairs["z"], pairs["winner"], pairs["a"])))
    table = cells.pivot(index=["dataset", "a"], columns="b", values="cell")
    order = pd.MultiIndex.from_frame(cells[["dataset", "a"]].drop_duplicates())
    return table.reindex(order, columns=list(METHODS[1:])).rename_axis(["data set", "method"])


def _add_table_4(page: Page, pairs: pd.DataFrame) -> None:
    page.heading("Table 4: McNemar's z")
    paper = _triangle(paper_pairs().reset_index())
    ours = _triangle(pairs).reindex(paper.index)
    table = pd.concat([ours, paper.add_prefix("paper: ")], axis=1).fillna("")
    page.table(
        table.rename(index={STUDENTS: f"{STUDENTS} (not rerun)"}),
        index=True,
        caption="Where z is at least 1.96, an arrow points to the better method: ← to the row's, "
        "↑ to the column's. No arrow means that no difference was shown, not that there is none. "
        "The paper cuts z off at three decimals, and we round it.",
    )


def _add_scores(page: Page, scores: pd.DataFrame) -> None:
    for measure, title in {
        "kappa": "5 and Figure 1: kappa",
        "rmse": "6 and Figure 2: RMSE",
    }.items():
        page.heading(f"Table {title}")
        paper = paper_scores()[measure].unstack(sort=False)
        ours = scores.pivot(index="dataset", columns="method", values=measure).reindex_like(paper)
        table = pd.concat([ours, paper.add_prefix("paper: ")], axis=1).rename_axis("data set")
        page.table(table.rename(index={STUDENTS: f"{STUDENTS} (not rerun)"}), index=True)
        page.figure(score_figure(scores, measure))


def _add_ranges(page: Page) -> None:
    page.heading("Where random numbers matter")
    ranges = kappa_ranges(stored_mcnemar("seeds", table="scores"))
    page.table(
        ranges.drop(["NB", "Boosting"], level="method").set_axis(
            ["the paper's kappa", "our lowest", "our highest", "outside our range by"], axis=1
        ),
        index=True,
        caption="Bagging and Stacking draw other random numbers than Weka does. These are stored "
        f"results of {len(SEEDS)} seeds, which change those numbers and the folds.",
    )


def _add_extras(page: Page, tables: dict[str, pd.DataFrame]) -> None:
    page.heading("Past the paper")
    page.paragraph("These results are stored: they ship with the package, and were not run now.")

    page.heading("The data as the paper describes it", level=3)
    both = [name for pair in MENDED.items() for name in pair]
    pairs = tables["mended-pairs.csv"]
    page.table(
        _triangle(pairs.assign(winner=winners(pairs))).loc[both].fillna(""),
        index=True,
        caption="yeast has no protein names, and user-knowledge has all 403 rows.",
    )

    page.heading("z against sample size", level=3)
    sizes = tables["sizes.csv"].query("a == 'NB' and b == 'Boosting'")
    for name in SIZES:
        caption = f"NB and Boosting on random samples of {name}."
        page.figure(z_against_size(sizes[sizes["dataset"] == name]), caption=caption)

    page.heading("Does a verdict survive other folds?", level=3)
    seeds = survival(tables["fold-seeds.csv"]).replace({"paper_winner": {"": "none shown"}})
    names = ["the paper's z", "its winner", "our lowest z", "our highest", "seeds that agree", "of"]
    page.table(
        seeds.set_axis(names, axis=1),
        index=True,
        formats=dict.fromkeys([names[0], *names[2:4]], ".3f"),
    )
    for name in MENDED:
        page.figure(z_over_seeds(tables["fold-seeds.csv"], name), caption=f"Fold seeds on {name}.")

    page.heading("Stacking taken apart", level=3)
    parts = tables["stacking.csv"].set_index(["dataset", "method"])["kappa"].unstack(sort=False)
    page.table(
        parts,
        index=True,
        caption="Kappa. The last column has scikit-learn's usual penalty on the logistic model.",
    )

    page.heading("False alarms", level=3)
    alarms = tables["false-alarms.csv"].query("signal == 0.25")
    page.figure(
        false_alarm_rates(alarms),
        caption=f"Two equally good NBs, trained anew on each of {alarms['trials'].iloc[0]} "
        "simulated tables of 200 rows with a weak signal. Whiskers are two standard errors.",
    )
