"""The project's experiment, and the file that the student leaves with."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from html import escape
from typing import Any

import numpy as np
import pandas as pd

from lessons._shared.downloads import download_link
from lessons._shared.growing import ensemble
from lessons._shared.model_checks import arrays
from lessons._shared.stored_ranks import scores_code, stored_scores
from lessons.project.breaking import breaking
from lessons.project.figures import one_sphere, side_by_side
from lessons.project.power import power
from lessons.project.trial import Trial
from rolab import load, paper_ranks, stats
from rolab.course import program
from rolab.panels import Panel, Picture, Report, show

__all__ = ["SETS", "Experiment", "Trial", "breaking", "ensemble", "power", "sphere", "take_away"]

FILE_NAME = "my_project.py"
# The paper's sets of under 1,000 rows that hold only numbers, less the withdrawn one.
SETS = (
    "iris",
    "sonar",
    "glass",
    "heart-statlog",
    "ionosphere",
    "balance-scale",
    "vehicle",
    "vowel-nocontext",
)


def sphere() -> Panel:
    caption = (
        "Seven rows are drawn at random. The circle passes through the one at the median "
        "distance, so three are nearer the centre and three are further away."
    )
    return show(one_sphere(), caption=caption, title="One sphere, in two features")


class Experiment(Panel):
    """Runs `score(model, X, y)` for every method and set. `scores` is the last whole run."""

    def __init__(self, methods: Mapping[str, Any], score: Callable[..., float]) -> None:
        self.scores: pd.DataFrame | None = None
        self._methods = dict(methods)
        self._score = score
        self._stored = stored_scores().loc[list(SETS)].filter(list(methods))
        if self._stored.empty:
            raise ValueError("Include at least one of the paper's methods, such as 'S-Ensemble'.")
        super().__init__("Your code, rolab's and the paper", self._before, work=self._run)

    def _before(self) -> Picture:
        fits = f"{len(self._methods)} methods on {len(SETS)} sets"
        return self._picture(None, f"Press Run to add your results, for {fits}.")

    def _run(self, report: Report) -> Picture:
        scores = pd.DataFrame(np.nan, index=list(SETS), columns=list(self._methods))
        for name in SETS:
            X, y = arrays(load(name))
            for method, model in self._methods.items():
                report(scores.notna().to_numpy().mean(), note=f"{method} on {name}")
                scores.loc[name, method] = self._score(model, X, y)
        if not ((scores >= 0) & (scores <= 1)).to_numpy().all():
            raise ValueError("`score` must return an accuracy, from 0 to 1.")
        self.scores = scores
        difference = 100 * (scores.mean() - self._stored.mean()).dropna().abs()
        return self._picture(
            scores,
            f"Your largest difference from rolab in mean accuracy is {difference.max():.1f} "
            f"points, for {difference.idxmax()}. "
            f"In your run, {stats.average_ranks(scores).idxmin()} ranks best.",
        )

    def _picture(self, scores: pd.DataFrame | None, news: str) -> Picture:
        known = list(self._stored)
        runs = {"rolab's": self._stored} | ({} if scores is None else {"yours": scores})
        accuracy = {whose: run.mean() for whose, run in runs.items()}
        ranks = {  # ranks from another field of methods would mislead
            whose: stats.average_ranks(run)
            for whose, run in runs.items()
            if run.shape[1] == len(self._methods) > 1
        }
        paper = {"the paper's": paper_ranks()["rank"][known]}
        best = accuracy["rolab's"].idxmax()
        return Picture(
            side_by_side(list(self._methods), [accuracy, ranks, paper]),
            f"{news} In rolab's stored run, {best} has a mean of {self._stored[best].mean():.1%}.",
            f'{scores_code()}print(f"{{scores.loc[{list(SETS)}, {best!r}].mean():.1%}}")',
            html="" if scores is None else _table(scores),
        )


def _table(scores: pd.DataFrame) -> str:
    return (100 * scores.T).to_html(float_format="{:.1f}".format, border=0)


@dataclass(frozen=True)
class Download:
    code: str

    def __repr__(self) -> str:
        return f"[Download] {FILE_NAME}"

    def _repr_html_(self) -> str:
        link = download_link(
            f"Download {FILE_NAME}", FILE_NAME, "text/x-python", self.code.encode()
        )
        listing = f'<pre style="white-space:pre-wrap">{escape(self.code)}</pre>'
        return f"<p>{link}</p><details><summary>Read it here</summary>{listing}</details>"


def take_away(main: Callable[[], None]) -> Download:
    """A link to one Python file that holds `main` and everything that it uses, and runs it."""
    try:
        code = program(main, "main", without_rolab=True)
    except ValueError as lack:
        raise ValueError(f"The file cannot be made, because {lack}") from None
    return Download(f'{code}\n\n\nif __name__ == "__main__":\n    main()\n')
