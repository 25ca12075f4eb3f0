"""The figures of lesson 04 that have no controls."""

import numpy as np

from lessons._shared.ensembles import STUMP
from lessons._shared.regions import marker_key
from lessons._shared.stored_ranks import stored_scores
from rolab import AdaBoostM1
from rolab.panels import Panel, show
from rolab.plots.theme import (
    GREEN,
    INK,
    LEGEND_BELOW,
    RED,
    Spec,
    axis,
    class_colour,
    class_marker,
    class_symbol,
    figure,
    named_rows,
    translucent,
)

PLACES = np.arange(1, 7)
CODES = np.array([0, 0, 1, 1, 1, 0])
NAMES = "ab"


def _band(place: int, height: int, code: int) -> Spec:
    """The colour of the class that a stump names, behind one row."""
    box = {"x0": place - 0.5, "x1": place + 0.5, "y0": height - 0.45, "y1": height + 0.45}
    colour = translucent(class_colour(code), 0.2)
    return {"type": "rect", **box, "fillcolor": colour, "line": {"width": 0}, "layer": "below"}


def _rows(rows: np.ndarray, height: int, marker: Spec) -> Spec:
    where = {"x": PLACES[rows], "y": np.full(rows.sum(), height), "hoverinfo": "skip"}
    return {"type": "scatter", "mode": "markers", **where, "marker": marker, "showlegend": False}


def six_rows() -> Panel:
    """Three rounds of AdaBoost on six rows along a line, one above another."""
    X = PLACES[:, None].astype(float)
    model = AdaBoostM1(STUMP.model, n_estimators=3, random_state=42).fit(X, CODES)
    traces = [marker_key(f"class {NAMES[c]}", class_symbol(c), class_colour(c)) for c in (0, 1)]
    traces.append(marker_key("a mistake", "circle-open"))
    bands = []
    for height, said in enumerate(model.member_proba(X).argmax(axis=2)):
        sizes = 22 * np.sqrt(model.weights_[height])
        for code in (0, 1):
            rows = np.equal(CODES, code)
            traces.append(_rows(rows, height, class_marker(code, size=sizes[rows], opacity=1)))
        wrong = said != CODES
        ring = {"symbol": "circle-open", "color": INK, "size": 1.3 * sizes[wrong] + 8}
        traces.append(_rows(wrong, height, ring | {"line": {"width": 2}}))
        bands += [_band(place, height, code) for place, code in enumerate(said, start=1)]
    drawn = figure(
        traces,
        xaxis=axis("row", range=[0.5, 6.5], tickvals=PLACES.tolist(), showgrid=False),
        yaxis=named_rows(["round 1", "round 2", "round 3"]) | {"showgrid": False},
        shapes=bands,
        legend=LEGEND_BELOW,
        margin={"t": 10, "b": 80},
        height=340,
    )
    caption = "A marker's area is its row's weight. The background shows what the stump says."
    return show(drawn, caption=caption, title="Three rounds on six rows")


def real_sets() -> Panel:
    """AdaBoost's gain over one NB, on each of the 35 sets."""
    scores = 100 * stored_scores()
    gain = (scores["AdaBoostM1 (W)"] - scores["Single"]).sort_values()
    bars = {"type": "bar", "x": list(gain.index), "y": gain.round(1).tolist(), "name": ""}
    drawn = figure(
        [bars | {"marker": {"color": [GREEN if each > 0 else RED for each in gain]}}],
        xaxis={"tickangle": -60, "dtick": 1, "tickfont": {"size": 11}},
        yaxis=axis("gain in accuracy (points)", zeroline=True, zerolinecolor=INK),
        margin={"t": 10},
    )
    caption = "Above the line, boosted NB is more accurate than one NB. Below it, one NB is better."
    return show(drawn, caption=caption, title="What boosting adds to NB")
