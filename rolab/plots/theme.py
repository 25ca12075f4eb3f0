"""The look that every figure shares: colours, marker shapes and a small base layout."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import pandas as pd
import plotly.graph_objects as go

from rolab._colours import BLUE, GREEN, GREY, ORANGE, PINK, RED, SKY, YELLOW, translucent

__all__ = [
    "BLUE",
    "GREEN",
    "GREY",
    "INK",
    "LEGEND_BELOW",
    "ORANGE",
    "PINK",
    "RED",
    "SKY",
    "Spec",
    "as_text",
    "axis",
    "class_colour",
    "class_fill",
    "class_marker",
    "class_symbol",
    "figure",
    "heading",
    "named_rows",
    "on_subplot",
    "paired_bars",
    "subplots",
    "translucent",
    "upright",
]

Spec = dict[str, Any]
"""A trace or a layout as plain nested dicts, the way plotly.js takes it."""

COLOURS = (BLUE, ORANGE, GREEN, PINK, SKY, RED, YELLOW, GREY)
# Nine shapes against eight colours, so that 72 classes pass before a pair comes round again.
SYMBOLS = (
    "circle",
    "triangle-up",
    "square",
    "diamond",
    "cross",
    "triangle-down",
    "x",
    "star",
    "pentagon",
)
INK = "#2B2B2B"
"""For text and lines that are "black": in a notebook's dark theme they are drawn light."""
GRID = "rgba(128,128,128,0.2)"
LEGEND_BELOW = {"orientation": "h", "x": 0.5, "xanchor": "center", "y": 0, "yref": "container"}

_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", "$": "&#36;", "%": "&#37;"})


def as_text(label: object) -> str:
    """A user's label, such as <b>x</b>, $x$ or %{x}, in the form that plotly shows as typed."""
    return str(label).translate(_ENTITIES)


def class_colour(index: int) -> str:
    return COLOURS[index % len(COLOURS)]


def class_symbol(index: int) -> str:
    return SYMBOLS[index % len(SYMBOLS)]


def class_marker(index: int, **more: Any) -> Spec:
    """A scatter marker that tells class number `index` by both colour and shape."""
    return {"color": class_colour(index), "symbol": class_symbol(index), "size": 6, **more}


def class_fill(index: int) -> Spec:
    """A bar's marker that tells class number `index` by both colour and pattern."""
    pattern = {"shape": ("", "/", ".")[index % 3], "fillmode": "overlay", "fgopacity": 0.25}
    return {"color": class_colour(index), "pattern": pattern}


def base_layout(**layout: Any) -> Spec:
    """The shared layout with `layout` laid over it. The template styles every subplot's axes."""
    axis = {
        "gridcolor": GRID,
        "linecolor": GREY,
        "zeroline": False,
        "automargin": True,
        "title": {"standoff": 6},
    }
    shared = {
        "paper_bgcolor": "rgba(0,0,0,0)",
        "plot_bgcolor": "rgba(0,0,0,0)",
        "font": {"family": "system-ui, sans-serif", "size": 13, "color": INK},
        "colorway": list(COLOURS),
        "margin": {"l": 55, "r": 15, "t": 40, "b": 45},
        "title": {"font": {"size": 15}},
        "hovermode": "closest",
        "annotationdefaults": {"showarrow": False},
        "xaxis": axis,
        "yaxis": axis,
    }
    return {"template": {"layout": shared}, "height": 400, **layout}


def figure(parts: Iterable[Spec], **layout: Any) -> go.Figure:
    """A themed Figure from plain dicts, many times faster than plotly's checked constructors.

    The `parts` are traces, and any images and paths, which plotly keeps in the layout.
    Nothing is checked or expanded, so spell it as plotly.js does: {"type": "bar", ...},
    marker={"color": ...} rather than marker_color, title={"text": ...} rather than a string.
    """
    traces = []
    for spec in parts:
        if home := "images" if "source" in spec else "shapes" if "path" in spec else "":
            layout[home] = [*layout.get(home, ()), spec]
        else:
            traces.append(spec)
    made = go.Figure({"data": traces, "layout": base_layout(**layout)}, _validate=False)
    for part in (made, made.layout, *made.data):
        part._validate = True  # so that a later update_layout(title="...") works as usual
    return made


def axis(title: str, **more: Any) -> Spec:
    """A labelled axis. In a panel, give it a fixed `range` so that it does not jump."""
    return {"title": {"text": title}, **more}


def on_subplot(index: int) -> Spec:
    """What a trace needs to sit in subplot number `index`, counted from 0 along the rows."""
    suffix = index + 1 if index else ""
    return {"xaxis": f"x{suffix}", "yaxis": f"y{suffix}"}


def subplots(
    titles: Sequence[str],
    axes: Sequence[tuple[Mapping[str, Any], Mapping[str, Any]]],
    *,
    columns: int | None = None,
    gap: tuple[float, float] = (0.09, 0.16),
) -> Spec:
    """The layout of a grid of titled subplots, each with its (x axis, y axis).

    A quick stand-in for make_subplots: figure(traces, **subplots(...)), with on_subplot(i) in
    each trace. `gap` is the room between columns and between rows, as a share of the figure.
    """
    columns = columns or len(titles)
    rows = -(-len(titles) // columns)
    width = (1 - gap[0] * (columns - 1)) / columns
    height = (1 - gap[1] * (rows - 1)) / rows
    layout: Spec = {"annotations": []}
    for index, (title, (x_axis, y_axis)) in enumerate(zip(titles, axes, strict=True)):
        row, column = divmod(index, columns)
        left, top = column * (width + gap[0]), 1 - row * (height + gap[1])
        x, y = on_subplot(index).values()
        layout[f"xaxis{x[1:]}"] = {"domain": [left, min(left + width, 1)], "anchor": y, **x_axis}
        layout[f"yaxis{y[1:]}"] = {"domain": [max(top - height, 0), top], "anchor": x, **y_axis}
        place = {"xref": f"{x} domain", "yref": f"{y} domain", "x": 0.5, "y": 1}
        layout["annotations"].append({"text": title, "yanchor": "bottom", **place})
    return layout


def named_rows(names: list[str]) -> Spec:
    """A y axis with the names at 0, 1, 2, … from the top, even if they look like numbers."""
    ticks = {"tickvals": list(range(len(names))), "ticktext": [as_text(name) for name in names]}
    return {**ticks, "range": [len(names) - 0.5, -0.5], "ticklabelstandoff": 6}


def upright(x: float, **line: object) -> Spec:
    """A dashed line from the bottom of a plot to its top."""
    place = {"x0": x, "x1": x, "y0": 0, "y1": 1, "yref": "y domain"}
    return {"type": "line", **place, "line": {"color": INK, "width": 1, "dash": "dash", **line}}


def heading(text: str, x: float, xref: str, anchor: str = "center") -> Spec:
    """An annotation just above the plot."""
    place = {"x": x, "xref": xref, "xanchor": anchor, "y": 1, "yref": "paper", "yanchor": "bottom"}
    return {"text": text, "align": "right", "font": {"size": 12}, **place}


def paired_bars(series: dict[str, pd.Series], subplot: int, **more: Any) -> list[Spec]:
    """Two sets of bars side by side, the second hatched."""
    looks = [{"color": BLUE}, {"color": ORANGE, "pattern": {"shape": "/", "solidity": 0.75}}]
    return [
        {"type": "bar", "x": list(values.index), "y": values.tolist(), "name": name}
        | {"marker": marker, "offsetgroup": name, "legendgroup": name, "hoverinfo": "name+y"}
        | {**on_subplot(subplot), **more}
        for (name, values), marker in zip(series.items(), looks, strict=True)
    ]
