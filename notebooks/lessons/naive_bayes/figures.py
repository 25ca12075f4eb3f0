"""The figures of lesson 01."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go
from scipy.stats import norm

from lessons._shared.regions import DASHED, GRID, LIMIT, TICKS, framed, key, points, shading, stroke
from rolab import Dataset, NaiveBayes
from rolab.plots.theme import (
    BLUE,
    GREY,
    INK,
    RED,
    Spec,
    as_text,
    axis,
    class_colour,
    class_fill,
    class_marker,
    figure,
    heading,
    on_subplot,
    subplots,
    upright,
)


def curves_and_regions(model: NaiveBayes, data: Dataset, best_normal: np.ndarray) -> go.Figure:
    """The regions, with each feature's curves along its side and the best possible boundary."""
    along = np.array([-best_normal[1], best_normal[0]]) * 2 * LIMIT / np.linalg.norm(best_normal)
    traces = [shading(model.predict_proba(GRID)[:, 1]), *points(data)]
    traces += [stroke([np.array([-along, along])], dash=DASHED), key("best boundary", dash=DASHED)]
    means = model.means_.to_numpy()
    deviations = model.deviations_.to_numpy()
    for code in range(2):
        line = {"color": class_colour(code), "dash": ["solid", "dot"][code]}
        curve = {"type": "scatter", "mode": "lines", "line": line, "showlegend": False}
        of_x1, of_x2 = norm.pdf(TICKS[:, None], means[code], deviations[code]).T
        traces.append({**curve, "x": TICKS, "y": of_x1, "yaxis": "y2", "hoverinfo": "skip"})
        traces.append({**curve, "x": of_x2, "y": TICKS, "xaxis": "x2", "hoverinfo": "skip"})
    plain = {"showgrid": False, "fixedrange": True, "automargin": False}
    main = {"range": [-LIMIT, LIMIT], "tickvals": [-1, 0, 1], **plain}
    side = {
        "range": [0, max(2.6, 1.05 * norm.pdf(0, scale=deviations.min()))],
        "showticklabels": False,
        **plain,
    }
    return figure(
        traces,
        xaxis=axis("x1", domain=[0.24, 0.59], **main),
        yaxis=axis("x2", domain=[0, 0.78], **main),
        xaxis2=axis("p(x2 | class)", domain=[0.6, 0.76], anchor="y", **side),
        yaxis2=axis("p(x1 | class)", domain=[0.8, 1], anchor="x", **side),
        **framed(440),
    )


def evidence_bars(push: pd.Series, classes: np.ndarray, reach: float, whose: str) -> go.Figure:
    """`push` is each term's log-odds for the second class over the first."""
    labels = np.array([as_text(label) for label in push.index])
    traces = []
    for code, chosen in enumerate([push.to_numpy() < 0, push.to_numpy() >= 0]):
        bars = {"type": "bar", "orientation": "h", "x": push.to_numpy()[chosen]}
        bars |= {"y": np.flatnonzero(chosen), "width": 0.7, "hovertemplate": "%{x:.2f}"}
        name = f"evidence for {as_text(classes[code])}"
        traces.append({**bars, "name": name, "marker": class_fill(code), "showlegend": True})
    rows = {"tickvals": np.arange(len(push)), "ticktext": labels.tolist(), "automargin": False}
    rows["tickfont"] = {"size": 12}
    layout = framed(370)
    layout["margin"] |= {"l": 335, "t": 5}
    log_odds = f"{whose}: log-odds of {as_text(classes[1])} against {as_text(classes[0])}"
    return figure(
        traces,
        xaxis=axis(log_odds, range=[-reach, reach], zeroline=True, zerolinecolor=GREY),
        yaxis={"range": [len(push) - 0.5, -0.5], **rows},
        barmode="overlay",
        **layout,
    )


def smoothing_effect(
    estimates: pd.DataFrame, truth: pd.DataFrame, loss: pd.Series, smoothing: float
) -> go.Figure:
    """The estimates (classes by features) against the whole table's shares, and their cost."""
    diagonal = {"type": "scatter", "mode": "lines", "x": [0, 1], "y": [0, 1], "showlegend": False}
    traces: list[Spec] = [{**diagonal, "line": {"color": GREY, "width": 1}}]
    for code, label in enumerate(estimates.index):
        dots = {"type": "scatter", "mode": "markers", "marker": class_marker(code, size=9)}
        dots |= {"x": truth.loc[label].to_numpy(), "y": estimates.loc[label].to_numpy()}
        traces.append({**dots, "name": as_text(label), "text": [*map(as_text, estimates.columns)]})
    curve = {"type": "scatter", "showlegend": False, **on_subplot(1)}
    traces.append({**curve, "x": [*loss.index], "y": [*loss], "line": {"color": GREY}})
    now = {"color": RED, "size": 13, "symbol": "diamond"}
    traces.append({**curve, "x": [smoothing], "y": [loss[smoothing]], "marker": now})
    shares = {"range": [-0.04, 1.04]}
    ticks = {"tickvals": [0.001, 0.01, 0.1, 1, 10, 100], "tickformat": "~g"}
    axes = [
        (
            axis("share of yes in the whole party", **shares),
            axis("estimated P(yes | party)", **shares),
        ),
        (
            axis("smoothing λ", type="log", **ticks),
            axis("mean of −log P(true party)", range=[0, 3.6]),
        ),
    ]
    titles = ["One marker for each bill and party", "Log loss on others (lower is better)"]
    return figure(traces, **subplots(titles, axes, gap=(0.11, 0)), **framed(390))


def gaussians(values: dict[str, np.ndarray], new: float) -> go.Figure:
    """The Gaussian of each class's values, with its height at `new`."""
    x = np.linspace(-3, 14, 341)
    traces: list[Spec] = []
    for code, (label, own) in enumerate(values.items()):
        curve = norm(own.mean(), own.std())
        line = {"color": class_colour(code), "dash": ["solid", "dot"][code]}
        name = f"class {label}: mean {own.mean():g}, variance {own.var():g}"
        traces.append(
            {"type": "scatter", "mode": "lines", "x": x, "y": curve.pdf(x)}
            | {"line": line, "name": name, "hoverinfo": "skip"}
        )
        traces.append(
            {"type": "scatter", "mode": "markers", "x": [new], "y": [curve.pdf(new)]}
            | {"marker": class_marker(code, size=12), "showlegend": False}
            | {"hovertemplate": "%{y:.3f}<extra></extra>"}
        )
    return figure(
        traces,
        xaxis=axis("temperature (°C)", range=[x[0], x[-1]], dtick=2),
        yaxis=axis("density", range=[0, 0.42]),
        shapes=[upright(new)],
        annotations=[heading("the new value", new, "x")],
        **framed(320),
    )


def accuracy_against(naive_bayes: pd.Series, logistic: pd.Series) -> go.Figure:
    """Both have an accuracy for each data set."""
    level: Spec = {"type": "scatter", "mode": "lines", "x": [0.4, 1], "y": [0.4, 1]}
    level |= {"line": {"color": INK, "dash": DASHED, "width": 1}, "name": "equally accurate"}
    dots: Spec = {"type": "scatter", "mode": "markers", "x": [*logistic], "y": [*naive_bayes]}
    dots |= {"marker": {"color": BLUE, "size": 8}, "name": "a data set", "text": [*logistic.index]}
    dots |= {"hovertemplate": "%{text}: NB %{y:.1%}, its rival %{x:.1%}<extra></extra>"}
    scale = {"range": [0.38, 1.02], "tickformat": ".0%"}
    return figure(
        [level, dots],
        xaxis=axis("accuracy of logistic regression", domain=[0.25, 0.75], **scale),
        yaxis=axis("accuracy of Naive Bayes", **scale),
        **framed(400),
    )
