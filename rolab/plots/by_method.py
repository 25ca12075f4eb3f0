"""What the pictures of many methods share: a marker for each family, and a row for each method."""

from collections.abc import Sequence

import numpy as np

from rolab.experiments.paper2007 import PLAIN, PRINTED
from rolab.plots.theme import BLUE, GREEN, ORANGE, PINK, Spec, as_text, axis

FAMILIES = {
    "spherical oracle": {"color": BLUE, "symbol": "circle"},
    "linear oracle": {"color": ORANGE, "symbol": "triangle-up"},
    "no oracle": {"color": GREEN, "symbol": "square"},
    "not in the paper": {"color": PINK, "symbol": "star"},
}
ROW_HEIGHT = 13  # 30 methods then fit a laptop's screen
LEGEND = {"orientation": "h", "x": 0, "y": 1, "yref": "container", "yanchor": "top"}


def family_of(method: str) -> str:
    if method not in PRINTED:
        return "not in the paper"
    if method in PLAIN:
        return "no oracle"
    return "spherical oracle" if method.startswith("S-") else "linear oracle"


def method_dots(methods: Sequence[str], x: np.ndarray, y: np.ndarray, hover: str) -> list[Spec]:
    """One marker per method, in one trace per family."""
    families = np.array([family_of(method) for method in methods])
    names = np.array([as_text(method) for method in methods])
    return [
        {
            "type": "scatter",
            "mode": "markers",
            "name": family,
            "x": x[chosen].tolist(),
            "y": y[chosen].tolist(),
            "text": names[chosen].tolist(),
            "marker": {**marker, "size": 9},
            "hovertemplate": f"%{{text}}: {hover}<extra></extra>",
        }
        for family, marker in FAMILIES.items()
        if (chosen := families == family).any()
    ]


def method_rows(labels: Sequence[str], *, top: int) -> Spec:
    """The layout of a figure with one labelled row per method, the first at the top."""
    return {
        "yaxis": {
            "tickvals": list(range(len(labels))),
            "ticktext": list(labels),
            "range": [len(labels) - 0.4, -0.6],
            "tickfont": {"size": 11},
            "ticklabelstandoff": 6,
            "fixedrange": True,
        },
        "height": top + 42 + max(ROW_HEIGHT * len(labels), min(28 * len(labels), 300)),
        "margin": {"l": 150, "r": 15, "t": top, "b": 42},
        "legend": LEGEND,
        "showlegend": True,
    }


def rank_axis(n_methods: int, **more: object) -> Spec:
    step = {"dtick": 1} if n_methods <= 10 else {}
    return axis("average rank (← better)", range=[0.5, n_methods + 0.5], **step, **more)
