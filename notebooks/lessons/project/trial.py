"""The one run of the student's idea on the fair sets."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from lessons.project.fair_sets import MOST_ROWS, fair_arrays, fair_names
from rolab import list_datasets, stats
from rolab.panels import Panel, Picture, Report
from rolab.plots.theme import BLUE, ORANGE, axis, figure

MINE, RIVAL = "My-Ensemble", "S-Ensemble"
HEIGHT = 380


def _named_sets() -> dict[str, Any]:
    names = fair_names()
    ticks = {"tickvals": list(range(len(names))), "ticktext": names}
    return {**ticks, "tickangle": -60, "tickfont": {"size": 11}, "showgrid": False}


class Trial(Panel):
    """Runs `score(model, X, y)` for every method and fair set. `scores` is the last whole run."""

    def __init__(self, methods: Mapping[str, Any], score: Callable[..., float]) -> None:
        if not {MINE, RIVAL} <= set(methods):
            raise ValueError(f"The methods must include {MINE!r} and {RIVAL!r}.")
        self.scores: pd.DataFrame | None = None
        self._methods = dict(methods)
        self._score = score
        super().__init__("Your idea on the fair sets", self._before, work=self._run)

    def _before(self) -> Picture:
        rows = list_datasets().loc[fair_names(), "rows"].clip(upper=MOST_ROWS)
        bars = {"type": "bar", "y": rows.to_numpy(), "marker": {"color": BLUE}, "hoverinfo": "y"}
        return Picture(
            figure([bars], xaxis=_named_sets(), yaxis=axis("rows used"), height=HEIGHT),
            f"These are the {len(rows)} sets. Press Run once your plan is written.",
        )

    def _run(self, report: Report) -> Picture:
        scores = pd.DataFrame(np.nan, index=fair_names(), columns=list(self._methods))
        for name in scores.index:
            X, y = fair_arrays(name)
            for method, model in self._methods.items():
                report(scores.notna().to_numpy().mean(), note=f"{method} on {name}")
                scores.loc[name, method] = self._score(model, X, y)
        if not ((scores >= 0) & (scores <= 1)).to_numpy().all():
            raise ValueError("`score` must return an accuracy, from 0 to 1.")
        self.scores = scores
        lead = 100 * (scores[MINE] - scores[RIVAL]).to_numpy()
        colours = np.where(lead > 0, BLUE, ORANGE).tolist()
        bars = {"type": "bar", "y": lead, "marker": {"color": colours}, "hoverinfo": "y"}
        y_axis = axis("your lead, in points", zeroline=True, hoverformat=".1f")
        record = stats.win_tie_loss(scores[MINE], scores[RIVAL]).record
        return Picture(
            figure([bars], xaxis=_named_sets(), yaxis=y_axis, height=HEIGHT),
            f"A bar above 0 is a win over the {RIVAL}. Your wins, ties and losses are {record}.",
            "from rolab import stats\n\n"
            f'print(stats.win_tie_loss(trial.scores["{MINE}"], trial.scores["{RIVAL}"]).record)',
        )
