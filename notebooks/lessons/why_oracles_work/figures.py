"""Pictures of where an ensemble's gain comes from."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from lessons._shared.regions import boundary, framed, plane, points, shading
from rolab import Dataset
from rolab.plots import kappa_error
from rolab.plots.theme import (
    BLUE,
    GREEN,
    GREY,
    INK,
    ORANGE,
    PINK,
    RED,
    Spec,
    axis,
    class_colour,
    figure,
    on_subplot,
    subplots,
)

_HATCHED = {"shape": "/", "size": 6, "solidity": 0.15, "fillmode": "overlay"}
_ZERO = {"zeroline": True, "zerolinecolor": GREY}
_LEGEND_ABOVE = {"orientation": "h", "y": 1.02, "yanchor": "bottom", "traceorder": "normal"}


def _line(x: object, y: object, name: str, **line: object) -> Spec:
    return {"type": "scatter", "mode": "lines", "x": x, "y": y, "name": name, "line": line}


def _marks(x: object, y: object, name: str, **marker: object) -> Spec:
    return {"type": "scatter", "mode": "markers", "x": x, "y": y, "name": name, "marker": marker}


def jury_votes(shares: np.ndarray, curves: pd.DataFrame) -> go.Figure:
    """Left: the share of rows on which 0, 1, 2, … members are right. Right: accuracy by size.

    `curves` is indexed by size, with the columns "alike", "independent" and perhaps "yours".
    """
    size = len(shares) - 1
    right = np.arange(len(shares))
    sizes = curves.index.to_numpy()
    bars = [
        {"type": "bar", "x": right[rows], "y": shares[rows], "name": name, "marker": marker}
        for name, rows, marker in [
            ("majority wrong", right < size / 2, {"color": RED, "pattern": _HATCHED}),
            ("majority right", right > size / 2, {"color": BLUE}),
        ]
    ]
    lines = [
        _line(sizes, curves["independent"].to_numpy(), "if independent", color=GREY, dash="dot"),
        _line(sizes, curves["alike"].to_numpy(), "at this kappa", color=INK),
        _marks([size], [curves["alike"][size]], "", color=INK, size=10) | {"showlegend": False},
    ]
    if "yours" in curves:
        ring = {"color": GREEN, "symbol": "circle-open", "size": 9}
        lines.append(_marks(sizes, curves["yours"].to_numpy(), "your function", **ring))
    percent = {"tickformat": ".0%"}
    layout = subplots(
        ["How the votes fall", "What more members buy"],
        [
            (
                axis("members that are right", range=[-0.6, size + 0.6], dtick=1 + size // 8),
                axis("share of rows", range=[0, 0.51 if shares.max() < 0.5 else 1.02], **percent),
            ),
            (
                axis("number of members", range=[0, sizes[-1] + 1]),
                axis("accuracy of the majority", range=[0, 1.02], **percent),
            ),
        ],
        gap=(0.11, 0),
    )
    traces = [*bars, *(line | on_subplot(1) for line in lines)]
    return figure(traces, barmode="overlay", **layout, **framed(360))


def clouds_and_drops(
    clouds: Mapping[str, pd.DataFrame], together: Mapping[str, float], alone: float
) -> go.Figure:
    """Kappa-error clouds, each with a line from its mean to the error of the whole ensemble."""
    traces = kappa_error(clouds).to_dict()["data"]
    ends = [min(0, *(pairs["kappa"].min() for pairs in clouds.values())) - 0.02, 1.02]
    for cloud in traces[: len(clouds)]:
        cloud["marker"] |= {"size": 6, "opacity": 0.55}
    for index, (name, pairs) in enumerate(clouds.items()):
        x, y = [pairs["kappa"].mean()] * 2, [pairs["error"].mean(), together[name]]
        star = {"color": class_colour(index), "symbol": "star", "size": 15}
        traces += [
            _line(x, y, name, color=INK, width=1.5) | {"showlegend": False, "hoverinfo": "skip"},
            _marks(x[:1], y[1:], name, line={"color": INK, "width": 1}, **star)
            | {"showlegend": False},
        ]
    traces += [
        _marks([None], [None], "whole ensemble", color=INK, symbol="star-open", size=12),
        _line(ends, [alone] * 2, "one NB", color=INK, dash="dash", width=1.5),
    ]
    return figure(
        traces,
        xaxis=axis("kappa of a pair of members (← more diverse)", range=ends),
        yaxis=axis("error on the test rows", tickformat=".0%"),
        legend=_LEGEND_ABOVE,
    )


def two_gains(members: pd.Series, team: pd.Series, limits: tuple[float, float]) -> go.Figure:
    """A stacked bar for each data set, in points of accuracy."""
    names = list(members.index)
    bars = [
        {"type": "bar", "x": names, "y": gain.to_numpy(), "name": name, "marker": marker}
        for name, gain, marker in [
            ("members' gain", members, {"color": BLUE}),
            ("team gain", team, {"color": ORANGE, "pattern": _HATCHED}),
        ]
    ]
    total = _marks(names, (members + team).to_numpy(), "their sum", color=INK, symbol="diamond")
    return figure(
        [trace | {"yhoverformat": "+.1f"} for trace in [*bars, total]],
        barmode="relative",
        xaxis={"tickangle": -60, "tickfont": {"size": 11}, "dtick": 1, "showgrid": False},
        yaxis=axis("points of error saved", range=limits, **_ZERO),
        legend=_LEGEND_ABOVE,
        hovermode="x unified",
        height=470,
    )


def blur_and_errors(
    votes: Mapping[str, np.ndarray], splits: Mapping[str, Any], backdrop: Dataset
) -> go.Figure:
    """Above, each method's share of fits that say class b over GRID. Below, bias and variance."""
    names = list(votes)
    axes = [plane(index) for index in range(len(names))]
    layout = subplots(names, axes, gap=(0.025, 0))
    traces = []
    for index, share in enumerate(votes.values()):
        y_axis = layout["yaxis" + on_subplot(index)["yaxis"][1:]]
        y_axis["domain"] = [0.5, 1]
        if index:
            y_axis |= {"title": {"text": ""}, "showticklabels": False}
        traces += [shading(share, index), boundary(share, index, width=1.5)]
        traces += points(backdrop, index, legend=not index)
    below = on_subplot(len(names))
    for part, marker in [
        ("error", {"color": GREY}),
        ("bias", {"color": GREEN}),
        ("variance", {"color": PINK, "pattern": _HATCHED}),
    ]:
        heights = [getattr(split, part) for split in splits.values()]
        bar = {"type": "bar", "x": list(splits), "y": heights, "name": part, "marker": marker}
        text = {"texttemplate": "%{y:.1%}", "textposition": "outside", "cliponaxis": False}
        traces.append(bar | text | below | {"hoverinfo": "skip"})
    tallest = max((max(s.error, s.bias, s.variance) for s in splits.values()), default=0)
    layout[f"xaxis{len(names) + 1}"] = {"anchor": below["yaxis"], "showticklabels": bool(splits)}
    layout[f"yaxis{len(names) + 1}"] = axis(
        "share of test rows",
        domain=[0, 0.36],
        anchor=below["xaxis"],
        range=[0, 0.2 if tallest < 0.17 else 0.7],
        tickformat=".0%",
    )
    if not splits:
        place = {"xref": "paper", "yref": "paper", "x": 0.5, "y": 0.18}
        layout["annotations"].append({"text": "Bias and variance need many fits.", **place})
    return figure(traces, **layout, **framed(460))


def errors_and_kappa(means: pd.DataFrame, counts: list[int]) -> go.Figure:
    """Left: three errors, by the number of features. Right: kappa. `counts` are evenly spaced."""
    places = [counts.index(n_features) for n_features in means.index]
    traces = []
    for column, name, colour, symbol, subplot in [
        ("single_error", "one NB", GREY, "x", 0),
        ("member_error", "average member", BLUE, "circle", 0),
        ("error", "whole ensemble", RED, "star", 0),
        ("kappa", "mean kappa", GREEN, "diamond", 1),
    ]:
        curve = _marks(places, means[column].to_numpy(), name, color=colour, symbol=symbol, size=10)
        traces.append(curve | {"mode": "lines+markers"} | on_subplot(subplot))
    ticks = {"tickvals": [*range(len(counts))], "ticktext": [*map(str, counts)]}
    features = axis("features, of which 2 matter", range=[-0.3, len(counts) - 0.7], **ticks)
    layout = subplots(
        ["How often wrong?", "How alike are the members?"],
        [
            (features, axis("error on new rows", range=[0, 0.55], tickformat=".0%")),
            (features, axis("kappa", range=[0, 1])),
        ],
        gap=(0.11, 0),
    )
    return figure(traces, **layout, **framed(360))
