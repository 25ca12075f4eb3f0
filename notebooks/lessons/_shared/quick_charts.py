"""Bars and curves as shapes. When a trace changes, plotly redraws every axis, which is slow."""

from typing import Any

import numpy as np

from lessons._shared.regions import stroke
from rolab.plots.theme import Spec

_DOT = "M-4,0C-4,5.3 4,5.3 4,0C4,-5.3 -4,-5.3 -4,0Z"  # in pixels


def bars(x: Any, heights: Any, width: float, colour: str, subplot: int = 0) -> Spec:
    corners = [
        np.array([[left, 0], [left, height], [left + width, height], [left + width, 0]])
        for left, height in zip(np.asarray(x) - width / 2, heights, strict=True)
    ]
    return stroke(corners, subplot, width=0) | {"fillcolor": colour, "layer": "between"}


def growing_curve(x: Any, y: Any, subplot: int = 0, **line: Any) -> list[Spec]:
    """A line, and a dot at its newest end."""
    xy = np.column_stack([x, y]).astype(float)
    curve = stroke([xy], subplot, **line)
    dot = stroke([], subplot, width=0) | {"path": _DOT, "fillcolor": curve["line"]["color"]}
    dot |= {"xsizemode": "pixel", "xanchor": xy[-1, 0], "ysizemode": "pixel", "yanchor": xy[-1, 1]}
    return [curve, dot]
