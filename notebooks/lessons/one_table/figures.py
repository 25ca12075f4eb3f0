"""The figures of lesson 07c."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from lessons.one_table.examples import HalvedTable
from lessons.one_table.simulation import ALPHA, HALVINGS
from rolab.plots.theme import (
    BLUE,
    GREY,
    INK,
    LEGEND_BELOW,
    ORANGE,
    RED,
    Spec,
    axis,
    class_marker,
    figure,
    named_rows,
    on_subplot,
    subplots,
    upright,
)

DOTS = {"type": "scatter", "mode": "markers"}
ROWS_ACROSS = 20  # in the picture of a table's rows
# Not the first two looks, which stand for the two classes all through the course.
HALF_MARKERS = [class_marker(2, size=10), class_marker(3, size=10)]


def strips(leads: dict[str, list[int]]) -> go.Figure:
    traces = [
        DOTS | {"x": own, "y": [place] * len(own), "marker": class_marker(place, size=12)}
        for place, own in enumerate(leads.values())
    ]
    return figure(
        traces,
        xaxis=axis("Each fold's lead, in points", dtick=3),
        yaxis=named_rows(list(leads)),
        shapes=[upright(0)],
        showlegend=False,
        hovermode=False,
        height=200,
    )


def intervals(means: np.ndarray, half_widths: np.ndarray, *, widest: float) -> go.Figure:
    tables = np.arange(1, len(means) + 1)
    misses = np.abs(means) > half_widths
    traces = [
        DOTS
        | {"x": means[own], "y": tables[own], "name": name, "hoverinfo": "x"}
        | {"marker": {"color": colour, "symbol": symbol, "size": 8}}
        | {"error_x": {"array": half_widths[own], "color": colour, "width": 0}}
        for own, name, colour, symbol in (
            (~misses, "includes 0", BLUE, "circle"),
            (misses, "misses 0: significant", RED, "diamond"),
        )
    ]
    return figure(
        traces,
        xaxis=axis("A's mean lead, in points", range=[-widest, widest], hoverformat=".1f"),
        yaxis=axis("Table", range=[len(means) + 1, 0]),
        shapes=[upright(0)],
        legend=LEGEND_BELOW,
        showlegend=True,
        height=400,
    )


def error_curves(errors: pd.DataFrame) -> go.Figure:
    traces = [
        {"type": "scatter", "mode": "lines+markers", "name": name, "hoverinfo": "y"}
        | {"x": errors.index.tolist(), "y": errors[column].tolist()}
        | {"marker": {"color": colour, "symbol": symbol, "size": 8}}
        for column, name, colour, symbol in (
            ("true", "true, measured over many tables", INK, "square"),
            ("corrected", "as the corrected t-test has it", BLUE, "circle"),
            ("ordinary", "as the ordinary t-test has it", ORANGE, "triangle-up"),
        )
    ]
    return figure(
        traces,
        xaxis=axis("Repeats of ten folds", dtick=1),
        yaxis=axis("Standard error, in points", rangemode="tozero", hoverformat=".1f"),
        legend=LEGEND_BELOW,
        height=340,
    )


def halves(table: HalvedTable, splits: int) -> go.Figure:
    """The latest split's rows, beside the halves' leads for every split so far."""
    leads = table.halves_leads[:splits]
    numbers = np.arange(1, splits + 1)
    traces: list[Spec] = [
        {"type": "scatter", "mode": "lines", "x": pair, "y": [number] * 2, "showlegend": False}
        | {"line": {"color": GREY}, "hoverinfo": "skip", **on_subplot(1)}
        for number, pair in zip(numbers, leads, strict=True)
    ]
    in_first = table.in_first_half[splits - 1]
    for half, (name, own) in enumerate([("first half", in_first), ("second half", ~in_first)]):
        down, across = np.divmod(np.flatnonzero(own), ROWS_ACROSS)
        look = DOTS | {"marker": HALF_MARKERS[half], "name": name}
        traces.append(look | {"x": across, "y": down, "hoverinfo": "skip", "showlegend": False})
        traces.append(look | {"x": leads[:, half], "y": numbers, "hoverinfo": "x", **on_subplot(1)})
    reach = [min(table.halves_leads.min(), 0) - 2, table.halves_leads.max() + 2]
    layout = subplots(
        [f"The {len(in_first)} rows, in split {splits}", "Each half's lead (dashed: whole table)"],
        [
            ({"visible": False}, {"visible": False}),
            (
                axis("A's lead, in points", range=reach, hoverformat=".0f"),
                axis("Split", range=[HALVINGS + 0.5, 0.5], dtick=1),
            ),
        ],
    )
    whole = upright(table.lead) | {"xref": "x2", "yref": "y2 domain"}
    return figure(traces, **layout, shapes=[whole], legend=LEGEND_BELOW, height=370)


def _rate_bars(rates: pd.DataFrame, too_bold: pd.Series, subplot: int) -> list[Spec]:
    places = np.arange(len(rates))
    striped = {"color": ORANGE, "pattern": {"shape": "/", "solidity": 0.75}}
    half_widths = 1.96 * rates["error"]
    traces: list[Spec] = [
        {"type": "bar", "orientation": "h", "x": rates["rate"][own].tolist(), "y": places[own]}
        | {"error_x": {"array": half_widths[own].tolist(), "color": INK, "thickness": 1}}
        | {"name": name, "marker": marker, "width": 0.7, "showlegend": subplot == 0}
        | {"hoverinfo": "x", **on_subplot(subplot)}
        for own, name, marker in (
            (~too_bold, "keeps its promise here", {"color": BLUE}),
            (too_bold, "clearly over 5% false alarms", striped),
        )
    ]
    labels = {"type": "scatter", "mode": "text", "x": (rates["rate"] + half_widths).tolist()}
    labels |= {"y": places, "text": [f" {rate:.1%}" for rate in rates["rate"]]}
    labels |= {"textposition": "middle right", "hoverinfo": "skip", "showlegend": False}
    return [*traces, labels | on_subplot(subplot)]


def alarms_beside_power(alarms: pd.DataFrame, power: pd.DataFrame) -> go.Figure:
    too_bold = alarms["rate"] - 1.96 * alarms["error"] > ALPHA
    tests = named_rows(alarms.index.tolist())
    shares = {"tickformat": ".0%", "hoverformat": ".1%", "dtick": 0.25}
    layout = subplots(
        ["False alarms: the methods are equal", "Power: A is better"],
        [
            (axis("Tables with a winner", range=[0, 0.85], **shares), tests),
            (axis("Tables that A wins", range=[0, 1.22], **shares), tests | {"visible": False}),
        ],
        gap=(0.05, 0),
    )
    return figure(
        [*_rate_bars(alarms, too_bold, 0), *_rate_bars(power, too_bold, 1)],
        **layout,
        shapes=[upright(ALPHA) | {"layer": "below"}],
        barmode="overlay",
        legend=LEGEND_BELOW,
        height=370,
    )
