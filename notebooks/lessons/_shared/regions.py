"""The parts of a picture of decision regions, for two classes on the toy sets' plane."""

import base64
import io
from collections.abc import Iterable, Sequence
from typing import Any, cast

import numpy as np
import pandas as pd
from contourpy import contour_generator
from PIL import Image

from rolab import Dataset
from rolab.plots.theme import (
    GREY,
    INK,
    Spec,
    as_text,
    axis,
    class_colour,
    class_symbol,
    on_subplot,
    subplots,
)

SIZE = 100
LIMIT = 1.2
TICKS = np.linspace(-LIMIT, LIMIT, SIZE)
GRID = pd.DataFrame({"x1": np.tile(TICKS, SIZE), "x2": np.repeat(TICKS, SIZE)})
"""The places at which to ask a model, to see its regions."""

DASHED = "7px,5px"  # unlike "dash", it still looks dashed in the legend

_OUTLINES = {  # a path's commands, and its points round (0, 0)
    "circle": (
        "M{},{}C{},{} {},{} {},{}C{},{} {},{} {},{}Z",
        [(-1, 0), (-1, 4 / 3), (1, 4 / 3), (1, 0), (1, -4 / 3), (-1, -4 / 3), (-1, 0)],
    ),
    "triangle-up": ("M{},{}L{},{}L{},{}Z", [(-1.2, -0.7), (0, 1.3), (1.2, -0.7)]),
}
_DEPTHS = np.abs(np.linspace(-1, 1, 256)) * 0.24 + 0.14
_PALETTE = [(class_colour(level >= 128), depth) for level, depth in enumerate(_DEPTHS)]


def overlay(levels: np.ndarray, palette: Sequence[tuple[str, float]], subplot: int) -> Spec:
    """An image over the plane. Each of the (x2, x1) `levels` picks a (colour, opacity).

    Unlike a heatmap, it is no trace, so plotly can swap it and leave the markers as they are.
    """
    image = Image.fromarray(levels[::-1].astype(np.uint8))
    file = io.BytesIO()
    rgba = "".join(f"{colour[1:]}{int(255 * opacity):02x}" for colour, opacity in palette)
    image.putpalette(bytes.fromhex(rgba), "RGBA")
    image.save(file, "PNG", compress_level=1)
    x_axis, y_axis = on_subplot(subplot).values()
    reach = LIMIT + (TICKS[1] - TICKS[0]) / 2  # each place of GRID is a pixel's centre
    return {
        "source": f"data:image/png;base64,{base64.b64encode(file.getvalue()).decode()}",
        **{"xref": x_axis, "x": -reach, "sizex": 2 * reach, "sizing": "stretch"},
        **{"yref": y_axis, "y": reach, "sizey": 2 * reach, "layer": "below"},
    }


def shading(second_class: np.ndarray, subplot: int = 0) -> Spec:
    """Colour by P(second class) over GRID: the hue is the decision, the depth is the confidence."""
    return overlay((255 * second_class).round().reshape(SIZE, SIZE), _PALETTE, subplot)


def crossings(values: np.ndarray) -> list[np.ndarray]:
    """The lines, each (n, 2), along which `values` over GRID crosses ½."""
    surface = np.asarray(values, dtype=float).reshape(SIZE, SIZE)
    return cast(list[np.ndarray], contour_generator(TICKS, TICKS, surface).lines(0.5))


def stroke(lines: Iterable[np.ndarray], subplot: int = 0, **line: Any) -> Spec:
    """Some lines, each (n, 2), as a shape. Like an image, it changes without the markers."""
    path = "".join("M" + "L".join(f"{x:.3f},{y:.3f}" for x, y in each.tolist()) for each in lines)
    x_axis, y_axis = on_subplot(subplot).values()
    shape = {"type": "path", "path": path or "M0,0", "xref": x_axis, "yref": y_axis}
    return shape | {"line": {"color": INK, "width": 2, **line}}


def boundary(values: np.ndarray, subplot: int = 0, **line: Any) -> Spec:
    return stroke(crossings(values), subplot, **line)


def key(name: str, **line: Any) -> Spec:
    """The legend's entry for a `stroke`."""
    trace = {"type": "scatter", "mode": "lines", "x": [None], "y": [None], "name": name}
    return trace | {"line": {"color": INK, "width": 2, **line}, "showlegend": True}


def markers(xy: np.ndarray, size: Any, symbol: str, subplot: int = 0, **look: Any) -> Spec:
    """Circles or triangles as one shape, which draws many times faster than a marker for each.

    `size` is one diameter, or one for each, in the pixels of a picture that is 280 wide.
    """
    commands, corners = _OUTLINES[symbol]
    radius = np.broadcast_to(size, len(xy))[:, None, None] * LIMIT / 280
    outlines = (xy[:, None] + radius * np.array(corners)).round(3)
    path = (commands * len(xy)).format(*outlines.ravel().tolist())
    look |= {"path": path or "M0,0", "fillrule": "nonzero", "layer": "between"}
    return stroke([], subplot, width=0) | look


def points(
    data: Dataset,
    subplot: int = 0,
    *,
    rows: np.ndarray | bool = True,
    size: Any = 6,
    opacity: float = 1,
    legend: bool | None = None,
) -> list[Spec]:
    """The `rows` marked True, by class. One that lies beyond the picture is hollow, on its edge."""
    xy = data.X.to_numpy(dtype=float)
    codes = data.y.cat.codes.to_numpy()
    parts = []
    is_beyond = (np.abs(xy) > LIMIT).any(axis=1)
    xy = xy.clip(-LIMIT, LIMIT)
    sizes = np.broadcast_to(size, len(xy))
    for code, label in enumerate(data.y.cat.categories):
        colour = class_colour(code)
        symbol = class_symbol(code)
        inside, beyond = ((codes == code) & rows & where for where in (~is_beyond, is_beyond))
        solid = {"fillcolor": colour, "opacity": opacity}
        parts.append(markers(xy[inside], sizes[inside], symbol, subplot, **solid))
        if beyond.any():
            hollow = {"color": colour, "width": 1}
            parts.append(markers(0.98 * xy[beyond], sizes[beyond], symbol, subplot, line=hollow))
        if subplot == 0 if legend is None else legend:
            parts.append(marker_key(f"class {as_text(label)}", symbol, colour))
    if (is_beyond & rows).any() and legend is not False:
        parts.append(marker_key("beyond the edge", "circle-open", GREY))
    return parts


def rings(xy: np.ndarray, size: Any, name: str, subplot: int = 0, width: float = 1) -> list[Spec]:
    drawn = markers(xy, size, "circle", subplot, line={"color": INK, "width": width})
    return [drawn, marker_key(name, "circle-open")]


def marker_key(name: str, symbol: str, colour: str = INK) -> Spec:
    return key(name) | {"mode": "markers", "marker": {"symbol": symbol, "color": colour}}


def plane(subplot: int = 0) -> tuple[Spec, Spec]:
    """The x and y axes of one square picture of the plane."""
    fixed = {"range": [-LIMIT, LIMIT], "tickvals": [-1, 0, 1], "constrain": "domain"}
    fixed |= {"showgrid": False, "fixedrange": True, "automargin": False}
    return axis("x1", **fixed), axis("x2", **fixed, scaleanchor=on_subplot(subplot)["xaxis"])


def planes(titles: list[str], *, columns: int | None = None, height: int = 370) -> Spec:
    """The layout for a grid of such pictures: figure(traces, **planes(titles))."""
    axes = [plane(index) for index in range(len(titles))]
    columns = columns or len(titles)
    for index, (x_axis, y_axis) in enumerate(axes):  # the outer ones are labelled for all
        if index % columns:
            del y_axis["title"]
        if index + columns < len(titles):
            x_axis |= {"title": {"text": ""}, "showticklabels": False}
    return {**subplots(titles, axes, columns=columns, gap=(0.06, 0.07)), **framed(height)}


def framed(height: int) -> Spec:
    """Fixed margins with the legend along the foot, so that nothing shifts between redraws."""
    legend = {"orientation": "h", "x": 0.5, "xanchor": "center", "y": 0, "yanchor": "bottom"}
    return {
        "height": height,
        "margin": {"l": 55, "r": 15, "t": 30, "b": 72, "autoexpand": False},
        "legend": {**legend, "yref": "container", "itemsizing": "constant", "traceorder": "normal"},
    }
