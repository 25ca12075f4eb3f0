"""The 2015 study's tables and figures, ours beside the paper's, and the studies past it."""

from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from rolab.experiments.paper2015 import (
    CRITICAL_Z,
    METHODS,
    PAIRS,
    STUDENTS,
    paper_pairs,
    paper_scores,
)
from rolab.plots.theme import (
    BLUE,
    GREY,
    LEGEND_BELOW,
    RED,
    Spec,
    axis,
    figure,
    named_rows,
    paired_bars,
    subplots,
    translucent,
)

MEASURES = {"kappa": ("Kappa (higher is better)", 1.05), "rmse": ("RMSE (lower is better)", 0.5)}
NO_DIFFERENCE = {"type": "rect", "fillcolor": translucent(GREY, 0.18), "line": {"width": 0}}


def ours_and_papers(scores: pd.DataFrame, dataset: str, measure: str) -> dict[str, pd.Series]:
    ours = scores[scores["dataset"] == dataset].set_index("method")[measure]
    return {"ours": ours.reindex(METHODS), "the paper's": paper_scores().loc[dataset, measure]}


def score_figure(scores: pd.DataFrame, measure: str) -> go.Figure:
    """The paper's Figure 1 (kappa) or Figure 2 (RMSE), with ours beside each bar."""
    datasets = list(paper_scores().index.unique("dataset"))
    (title, top) = MEASURES[measure]
    traces = [
        bars
        for i, name in enumerate(datasets)
        for bars in paired_bars(ours_and_papers(scores, name, measure), i, showlegend=i == 0)
    ]
    axes = [
        ({"tickangle": -45}, axis("" if i else title, range=[0, top], showticklabels=i == 0))
        for i in range(len(datasets))
    ]
    titles = [f"{name} (not rerun)" if name == STUDENTS else name for name in datasets]
    return figure(traces, **subplots(titles, axes, gap=(0.02, 0)), legend=LEGEND_BELOW)


def signed_z(pairs: pd.DataFrame) -> pd.Series:
    """Positive where b is ahead."""
    return pairs["z"] * np.sign(pairs["only_b"] - pairs["only_a"])


def _dots(x: Any, y: Any, name: str, **marker: Any) -> Spec:
    marker = {"color": translucent(BLUE, 0.6), "size": 8} | marker
    return {"type": "scatter", "mode": "markers", "x": x, "y": y, "name": name, "marker": marker}


def z_against_size(pairs: pd.DataFrame) -> go.Figure:
    """One pair on samples of one data set."""
    z = signed_z(pairs)
    sizes = pairs["rows"].unique().tolist()
    median = z.groupby(pairs["rows"]).median()
    spread = pairs["rows"] * 1.015 ** (pairs["seed"] - pairs["seed"].mean())
    line = {"type": "scatter", "x": sizes, "y": median.tolist(), "name": "median"}
    band = {"xref": "x domain", "x0": 0, "x1": 1, "y0": -CRITICAL_Z, "y1": CRITICAL_Z}
    label = {"xref": "x domain", "x": 1, "xanchor": "right", "y": -1.3}
    return figure(
        [
            _dots(spread.tolist(), z.tolist(), "one sample") | {"hoverinfo": "y"},
            line | {"line": {"color": RED}, "marker": {"symbol": "diamond", "size": 9}},
        ],
        xaxis=axis("Rows in the sample", type="log", tickvals=sizes, range=[1.6, 3.3]),
        yaxis=axis(f"z (above 0: {pairs['b'].iloc[0]} is ahead)", range=[-4, 12]),
        shapes=[NO_DIFFERENCE | band],
        annotations=[label | {"text": "no difference shown "}],
        legend=LEGEND_BELOW,
        height=380,
    )


def z_over_seeds(pairs: pd.DataFrame, dataset: str) -> go.Figure:
    """Each pair's z on every seed, and the paper's one z."""
    pairs = pairs[pairs["dataset"] == dataset]
    paper = paper_pairs().xs(dataset).reset_index()
    rows = [PAIRS.index(pair) for pair in zip(pairs["a"], pairs["b"], strict=True)]
    y = rows + 0.025 * (pairs["seed"] - pairs["seed"].mean())
    theirs = paper["z"].where(paper["ahead"] == paper["b"], -paper["z"])
    ours = _dots(signed_z(pairs).tolist(), y.tolist(), "one seed")
    ours |= {"text": [f"seed {seed}" for seed in pairs["seed"]], "hoverinfo": "text+x"}
    look = {"color": RED, "symbol": "diamond-open", "size": 15, "line": {"width": 2.5}}
    band = {"yref": "y domain", "y0": 0, "y1": 1, "x0": -CRITICAL_Z, "x1": CRITICAL_Z}
    label = {"x": 0, "y": 1, "yref": "y domain", "yanchor": "bottom"}
    return figure(
        [ours, _dots(theirs.tolist(), list(paper.index), "the paper", **look) | {"hoverinfo": "x"}],
        xaxis=axis("z (below 0: the first is ahead; above 0: the second)", range=[-9, 18]),
        yaxis=named_rows([f"{a}, {b}" for a, b in PAIRS]),
        shapes=[NO_DIFFERENCE | band],
        annotations=[label | {"text": "no difference shown"}],
        legend=LEGEND_BELOW,
        height=400,
    )
