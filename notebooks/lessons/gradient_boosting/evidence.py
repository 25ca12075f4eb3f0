"""Gradient boosting against its rivals, in the stored run on the 35 sets."""

import numpy as np
import pandas as pd

from lessons._shared.stored_ranks import with_baselines
from rolab.panels import Panel, show
from rolab.plots.theme import BLUE, axis, figure, named_rows, translucent, upright

RIVALS = {"AdaBoostM1 (W)": "boosted NB", "Logistic": "logistic regression", "Forest": "forest"}


def leads() -> pd.DataFrame:
    """Data sets by rivals: gradient boosting's lead, in points."""
    scores = 100 * with_baselines()
    found = scores[list(RIVALS)].rsub(scores["Gradient boosting"], axis=0)
    return found.rename(columns=RIVALS).round(9)  # so that a tie is exactly 0


def real_sets() -> Panel:
    table = leads()
    apart = np.linspace(-0.3, 0.3, len(table))  # each set at its own height, so that none hides
    dots = {"type": "scatter", "mode": "markers", "text": list(table.index), "showlegend": False}
    dots |= {"marker": {"color": translucent(BLUE, 0.7), "size": 8}}
    dots |= {"hovertemplate": "%{text}: %{x:.1f}<extra></extra>"}
    traces = [
        dots | {"x": table[rival].tolist(), "y": place + apart} for place, rival in enumerate(table)
    ]
    drawn = figure(
        traces,
        xaxis=axis("gradient boosting's lead in accuracy (points)"),
        yaxis=named_rows([f"over {rival}" for rival in table]),
        shapes=[upright(0)],
        margin={"t": 10},
        height=320,
    )
    caption = "Each dot is a data set. To the right of the dashed line, gradient boosting wins."
    return show(drawn, caption=caption, title="Gradient boosting on real data")
