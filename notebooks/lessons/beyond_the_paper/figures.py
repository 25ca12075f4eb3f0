"""Lesson 06c's pictures of the stored study."""

import pandas as pd
import plotly.graph_objects as go

from lessons._shared.committees import roomy, rule, shares
from rolab.plots.theme import BLUE, GREEN, GREY, ORANGE, Spec, axis, class_fill, figure

_ZERO = {"zeroline": True, "zerolinecolor": GREY}


def _level(score: float, name: str, colour: str, dash: str) -> Spec:
    trace = {"type": "scatter", "mode": "lines", "x": [-0.4, 5.4], "y": [score] * 2, "name": name}
    return trace | {"line": {"color": colour, "dash": dash}}


def by_depth(fixed: pd.Series, chosen: float, forest: float) -> go.Figure:
    curve = {"type": "scatter", "mode": "lines+markers", "x": [*range(len(fixed))], "y": [*fixed]}
    return figure(
        [
            curve | {"name": "a fixed depth", "marker": {"color": BLUE, "size": 9}},
            _level(chosen, "depth chosen on training rows", GREEN, "dash"),
            _level(forest, "random forest", ORANGE, "dot"),
        ],
        xaxis=axis("depth", range=[-0.4, 5.4], dtick=1, showgrid=False),
        yaxis=shares("accuracy", 0.4, 1.02),
        **roomy(400),
    )


def sorted_gains(gain: pd.Series, reach: float) -> go.Figure:
    """A bar for each data set, from the largest gain down."""
    gain = gain.sort_values(ascending=False, kind="stable")
    bars = [
        {"type": "bar", "x": [*part.index], "y": [*part], "name": name, "marker": class_fill(index)}
        for index, (name, part) in enumerate(
            {"win": gain[gain > 0], "loss": gain[gain <= 0]}.items()
        )
    ]
    names = {"categoryorder": "array", "categoryarray": [*gain.index], "tickangle": -60, "dtick": 1}
    return figure(
        [bar | {"yhoverformat": "+.1f"} for bar in bars],
        xaxis=names | {"tickfont": {"size": 11}, "showgrid": False},
        yaxis=axis("gain, in points", range=[-reach, reach], **_ZERO),
        shapes=[rule(0, y=gain.median())],
        showlegend=False,
        height=440,
    )


def gain_against_gain(gains: pd.DataFrame, limits: tuple[float, float]) -> go.Figure:
    """A point for each data set: the gain in the column "NB" against that in "tree"."""
    sets: Spec = {"type": "scatter", "mode": "markers", "x": [*gains["NB"]], "y": [*gains["tree"]]}
    sets |= {"name": "a data set", "marker": {"color": BLUE, "size": 9}, "text": [*gains.index]}
    sets["hovertemplate"] = "%{text}: NB %{x:+.1f}, tree %{y:+.1f}<extra></extra>"
    equal = _level(0, "the same gain for both", GREY, "dot") | {"x": limits, "y": limits}
    return figure(
        [sets, equal],
        xaxis=axis("gain for NB, in points", range=limits, **_ZERO),
        yaxis=axis("gain for trees, in points", range=limits, **_ZERO),
        **roomy(400),
    )
