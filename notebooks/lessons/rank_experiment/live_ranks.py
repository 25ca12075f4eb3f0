"""Lesson 06's live run: a part of the rank experiment, or all of it, on the student's machine."""

import zlib
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Any

import pandas as pd

from lessons._shared.stored_ranks import paper_sets
from lessons._shared.toys import defining_code
from rolab import (
    METHODS,
    OracleEnsemble,
    list_datasets,
    rank_table,
    run_study,
    score_table,
    stats,
    stored_study,
    write_ranks_report,
)
from rolab.panels import Panel, Picture, Report, controls
from rolab.plots import benefit_bars
from rolab.plots.theme import heading

OWN = "My-Ensemble"
FOLDER = "rank-experiment"
FEW = ("Single", "Bagging", "S-Bagging", "L-Ensemble", "S-Ensemble")


@dataclass(frozen=True)
class Plan:
    methods: tuple[str, ...]
    n_datasets: int  # the smallest ones
    repeats: int = 1

    @cached_property
    def datasets(self) -> list[str]:
        rows = list_datasets()["rows"][paper_sets()]
        if self.n_datasets < len(rows):  # a withdrawn set is only for the paper's own table
            rows = rows.drop("pima-diabetes")
        return list(rows.nsmallest(self.n_datasets).index)


FULL = Plan(METHODS, 35, repeats=10)
PLANS = {
    "5 methods, 6 small sets (seconds)": Plan(FEW, 6),
    "5 methods, 25 sets (under a minute)": Plan(FEW, 25),
    "30 methods, 25 sets (a few minutes)": Plan(METHODS, 25),
    "The full experiment (an hour or so)": FULL,
}


def live_run(oracle: Any = None) -> Panel:
    """Run the experiment here and now. With an `oracle`, 25 of its kind enter as My-Ensemble."""
    stored = stored_study()
    own = {} if oracle is None else {OWN: OracleEnsemble(oracle=oracle)}

    @cache
    def stored_part(plan: Plan) -> pd.DataFrame:
        return stored[stored["method"].isin(plan.methods) & stored["dataset"].isin(plan.datasets)]

    def draw(plan: Plan, seed: int) -> Picture:
        rows = stored_part(plan)
        rows = rows if plan == FULL else rows[rows["repeat"] == seed - 1]
        fits = (len(plan.methods) + len(own)) * plan.n_datasets * plan.repeats * 10
        prompt = f"Press Run to fit all {fits:,} models here"
        prompt += f", with your oracle entered as {OWN}." if own else "."
        if plan == FULL:
            prompt += (
                f" It uses every core, and saves as it goes in the folder {FOLDER}. "
                "After Cancel, or a restart, Run carries on from where it stopped."
            )
        caption = "These are stored results."
        picture = _picture(score_table(rows), "STORED", caption, _code(plan, seed, oracle))
        return replace(picture, prompt=prompt, disabled={"seed"} if plan == FULL else ())

    def work(report: Report, plan: Plan, seed: int) -> Picture:
        report(0, draw(plan, seed))
        code = _code(plan, seed, oracle)
        if plan == FULL:
            scores = score_table(_run_in_full(report, own))
            saved = f" The report on the paper's 30 methods is {FOLDER}/report.html."
            picture = _picture(scores, "LIVE", _outcome(scores) + saved, code)
            return replace(picture, disabled={"seed"})
        methods = {name: name for name in plan.methods} | own
        parts = []
        for done, name in enumerate(plan.datasets):

            def progress(share: float, done: int = done, name: str = name) -> None:
                report((done + share) / plan.n_datasets, note=f"{name}, set {done + 1}")

            parts += [run_study(methods, [name], repeats=1, seed=seed, n_jobs=1, progress=progress)]
            scores = score_table(pd.concat(parts, ignore_index=True))
            stamp = f"LIVE: {len(scores)} of {plan.n_datasets} sets"
            picture = _picture(scores, stamp, _outcome(scores), code)
            report(len(scores) / plan.n_datasets, picture)
        return picture

    settings = {
        "plan": controls.choice("Experiment", PLANS),
        "seed": controls.slider("Seed of the folds", 1, stored["repeat"].nunique(), 1),
    }
    recorded = {"plan": [], "seed": [2, 3]}
    return Panel("Run it yourself", draw, settings, work=work, recorded=recorded)


def _run_in_full(report: Report, own: dict[str, Any]) -> pd.DataFrame:
    """Each version of the student's oracle has a folder of its own, so that no folds get mixed."""

    def run(methods: Any, folder: str, what: str) -> pd.DataFrame:
        def progress(share: float) -> None:
            report(share, note=f"{what}: {share:.1%} saved")

        return run_study(methods, paper_sets(), out_dir=folder, progress=progress)

    parts = []
    if own:
        oracle = own[OWN].oracle
        version = f"{vars(oracle)}{defining_code(type(oracle))}"
        parts += [run(own, f"{FOLDER}/{OWN}-{zlib.crc32(version.encode()):08x}", OWN)]
    results = run(METHODS, FOLDER, "The 30 methods")
    write_ranks_report(results, FOLDER, table=2)
    return pd.concat([results, *parts], ignore_index=True)


def _outcome(scores: pd.DataFrame) -> str:
    ranks = stats.average_ranks(scores)
    text = f"{ranks.idxmin()} leads with an average rank of {ranks.min():.2f}."
    if OWN in scores:
        test = stats.sign_test(scores[OWN], scores["Single"])
        text += f" {OWN} has {ranks[OWN]:.2f}. Its record against Single is {test.record}, which "
        text += "luck would seldom give" if test.significant else "could easily be luck"
        text += " (lesson 06b shows how we know)."
    return text


def _picture(scores: pd.DataFrame, stamp: str, caption: str, code: str) -> Picture:
    figure = benefit_bars(rank_table(scores))
    figure.add_annotation(heading(f"<b>{stamp}</b>", 0, "paper", "left"))
    return Picture(figure, caption, code)


def _code(plan: Plan, seed: int, oracle: Any) -> str:
    names = "rolab.METHODS" if plan.methods == METHODS else list(plan.methods)
    lines = ["import rolab", "", f"methods = {{name: rolab.method(name) for name in {names}}}"]
    if oracle is not None:
        lines += [defining_code(type(oracle))]
        lines += [f'methods["{OWN}"] = rolab.OracleEnsemble(oracle={type(oracle).__name__}())']
    options = "repeats=10" if plan == FULL else f"repeats=1, seed={seed}, n_jobs=1"
    lines += [
        f"datasets = {plan.datasets}",
        f"results = rolab.run_study(methods, datasets, {options})",
        "ranks = rolab.stats.average_ranks(rolab.score_table(results))",
        'print(f"{ranks.idxmin()} {ranks.min():.2f}")',
    ]
    return "\n".join(lines)
