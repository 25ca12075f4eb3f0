"""The pictures that lead from a verdict to a decision."""

from typing import Any

import numpy as np

from lessons._shared.regions import framed
from lessons.your_own_data.exercises import cost_threshold, mean_cost
from lessons.your_own_data.loans import COST_FN, COST_FP, held_out_risk, is_bad, risk_code
from rolab import Comparison
from rolab.panels import Panel, Picture, controls, show
from rolab.plots.theme import (
    BLUE,
    GREY,
    INK,
    ORANGE,
    RED,
    Spec,
    axis,
    figure,
    heading,
    named_rows,
    on_subplot,
    subplots,
    upright,
)

HIGHEST_COST = 10
TOP = 2
MODELS = {
    "NB": ("NB", False),
    "Logistic": ("Logistic", False),
    "NB, with every column twice": ("NB", True),
}
THRESHOLDS = np.linspace(0, 1, 101)
N_GROUPS = 10


def leads_over(name: str, result: Comparison, *, tolerance: float) -> Panel:
    """Each rival's lead over one method, with its interval, in points."""
    rivals, rows = [], []
    for pair in result.pairs.itertuples():
        if name == pair.b:
            rivals.append(pair.a)
            rows.append([pair.low, pair.difference, pair.high])
        elif name == pair.a:
            rivals.append(pair.b)
            rows.append([-pair.high, -pair.difference, -pair.low])
    if not rivals:
        raise ValueError(f"{name} was not compared with any other method.")
    low, lead, high = 100 * np.array(rows, dtype=float).T
    dots = {
        "type": "scatter",
        "mode": "markers",
        "x": lead,
        "y": list(range(len(rivals))),
        "error_x": {"array": high - lead, "arrayminus": lead - low, "color": BLUE, "width": 6},
        "marker": {"color": BLUE, "size": 11},
        "hoverinfo": "x",
    }
    ends = [min(low.min(), 0) - 0.5, max(high.max(), tolerance) + 0.5]
    picture = figure(
        [dots],
        xaxis=axis(f"the rival's lead over {name}, in points", range=ends),
        yaxis=named_rows(rivals),
        shapes=[upright(0, dash="dot"), upright(tolerance, color=RED, width=2)],
        annotations=[heading("equal", 0, "x"), heading("tolerance", tolerance, "x")],
        height=130 + 45 * len(rivals),
    )
    worst = np.ceil(10 * high.max()) / 10  # rounded up, as the verdict rounds it
    caption = (
        "A dot is a measured lead, and a bar is its 95% interval. The furthest that a bar "
        f"reaches to the right is {worst:.1f} points."
    )
    return show(picture, caption=caption, title=f"How far behind could {name} be?")


def _line(x: object, y: object, name: str, colour: str, dash: str = "solid") -> Spec:
    look = {"line": {"color": colour, "dash": dash}, "hoverinfo": "x+y"}
    return {"type": "scatter", "mode": "lines", "x": x, "y": y, "name": name, **look}


def _dot(x: float, y: float, name: str, colour: str, symbol: str) -> Spec:
    look = {"marker": {"color": colour, "symbol": symbol, "size": 13}, "hoverinfo": "x+y"}
    return {"type": "scatter", "mode": "markers", "x": [x], "y": [y], "name": name, **look}


def _cost_slider() -> Any:
    return controls.slider("Cost of a bad loan", 1, HIGHEST_COST, COST_FN)


def two_actions() -> Panel:
    """The expected cost of lending and of refusing, for every probability."""

    def draw(cost_fn: int) -> Picture:
        threshold = cost_threshold(COST_FP, cost_fn)
        last = min(1, TOP / cost_fn)  # where the line for lending leaves the picture
        traces = [
            _line([0, last], [0, cost_fn * last], "lend", BLUE),
            _line([0, 1], [COST_FP, 0], "refuse", ORANGE, "dash"),
            _dot(threshold, cost_fn * threshold, "both cost the same", INK, "circle"),
        ]
        axes = {
            "xaxis": axis("p, the probability of a bad payer", range=[0, 1]),
            "yaxis": axis("expected cost", range=[0, TOP]),
        }
        return Picture(
            figure(traces, **axes, **framed(320)),
            f"The lines cross at p = {threshold:.3f}. To the left, lending is cheaper. To the "
            "right, refusing is cheaper.",
            f"cost_fp, cost_fn = {COST_FP}, {cost_fn}\n"
            'print(f"{cost_fp / (cost_fp + cost_fn):.3f}")',
        )

    return Panel("Lend or refuse?", draw, {"cost_fn": _cost_slider()})


def _calibration(risk: np.ndarray) -> list[Spec]:
    groups = np.array_split(np.argsort(risk), N_GROUPS)
    said = [risk[rows].mean() for rows in groups]
    found = [is_bad()[rows].mean() for rows in groups]
    diagonal = _line([0, 1], [0, 1], "calibrated", GREY, "dot")
    curve = _line(said, found, "a tenth of the rows", BLUE) | {"mode": "lines+markers"}
    return [trace | on_subplot(1) | {"showlegend": False} for trace in (diagonal, curve)]


def held_out_costs() -> Panel:
    """What every threshold costs on held-out rows, beside the model's calibration."""

    def draw(model: str, cost_fn: int) -> Picture:
        risk = held_out_risk(*MODELS[model])

        def cost_at(threshold: float) -> float:
            return 100 * mean_cost(is_bad(), risk > threshold, COST_FP, cost_fn)

        derived = cost_threshold(COST_FP, cost_fn)
        costs = [cost_at(threshold) for threshold in THRESHOLDS]
        traces = [
            _line(THRESHOLDS, costs, "every threshold", BLUE),
            _dot(0.5, cost_at(0.5), "a half", ORANGE, "square"),
            _dot(derived, cost_at(derived), "from the costs", RED, "star"),
            *_calibration(risk),
        ]
        axes = [
            (axis("threshold", range=[0, 1]), axis("cost of 100 applicants", range=[0, 305])),
            (axis("P(bad), by the model", range=[0, 1]), axis("share that was bad", range=[0, 1])),
        ]
        layout = subplots(["Cost on held-out rows", "Calibration, in ten equal groups"], axes)
        return Picture(
            figure(traces, **layout, **framed(400)),
            f"The costs give a threshold of {derived:.3f}. There, 100 applicants cost "
            f"{cost_at(derived):.0f}. At a half, they cost {cost_at(0.5):.0f}. The curve's lowest "
            f"cost is {min(*costs, cost_at(derived)):.0f}.",
            f"{risk_code(*MODELS[model])}refuse = risk > {COST_FP} / ({COST_FP} + {cost_fn})\n"
            f"costs = {COST_FP} * (refuse & ~is_bad) + {cost_fn} * (~refuse & is_bad)\n"
            'print(f"{100 * costs.mean():.0f}")',
        )

    knobs = {"model": controls.choice("Model", list(MODELS)), "cost_fn": _cost_slider()}
    return Panel("Does the threshold pay?", draw, knobs)
