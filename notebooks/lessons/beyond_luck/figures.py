"""The figures of lesson 06b."""

import numpy as np
import plotly.graph_objects as go
from scipy.stats import binom

from rolab.plots.theme import BLUE, INK, RED, axis, figure, named_rows, upright


def coin_flips(heads: np.ndarray, n_flips: int, wins: int) -> go.Figure:
    """The head counts of many trials of `n_flips` flips, with those as uneven as `wins` marked."""
    counts = np.arange(n_flips + 1)
    seen = np.bincount(heads, minlength=n_flips + 1) / len(heads)
    exact = binom.pmf(counts, n_flips, 0.5)
    uneven = np.abs(counts - n_flips / 2) >= abs(wins - n_flips / 2)
    kinds = [
        ("a more even split", ~uneven, {"color": BLUE}),
        ("at least as uneven as the method's", uneven, {"color": RED, "pattern": {"shape": "/"}}),
    ]
    traces = [
        {
            "type": "bar",
            "name": name,
            "x": counts.tolist(),
            "y": np.where(chosen, seen, 0).tolist(),
            "marker": marker,
            "hovertemplate": "%{x} heads: %{y:.2%} of trials<extra></extra>",
        }
        for name, chosen, marker in kinds
    ]
    traces.append(
        {
            "type": "scatter",
            "mode": "markers",
            "name": "exact chance",
            "x": counts.tolist(),
            "y": exact.tolist(),
            "marker": {"color": INK, "size": 6},
            "hovertemplate": "%{x} heads: chance %{y:.3%}<extra></extra>",
        }
    )
    line = {"type": "line", "x0": wins, "x1": wins, "yref": "paper", "y0": 0, "y1": 1}
    side = "right" if wins > n_flips / 2 else "left"
    label = {"x": wins, "xanchor": side, "y": 1, "yref": "paper", "yanchor": "top"}
    top = max(1.5 * exact.max(), 1.1 * seen.max())
    return figure(
        traces,
        xaxis=axis(f"heads in {n_flips} flips", range=[-0.7, n_flips + 0.7]),
        yaxis=axis("share of the trials", range=[0, top], tickformat=".0%"),
        shapes=[{**line, "line": {"color": INK, "dash": "dash", "width": 1.5}}],
        annotations=[{**label, "text": f" the method's wins: {wins} "}],
        legend={"orientation": "h", "y": 1.02, "yanchor": "bottom"},
        barmode="stack",
        height=370,
    )


def rank_spreads(ours: np.ndarray, shuffled: list[np.ndarray]) -> go.Figure:
    """A row of marks for our average ranks, and one for those of each shuffle."""
    rows = {"our table": ours} | {f"shuffle {n}": ranks for n, ranks in enumerate(shuffled, 1)}
    real = {"color": RED, "symbol": "diamond", "size": 9, "opacity": 0.7}
    luck = {"color": BLUE, "size": 8, "opacity": 0.5}
    traces = [
        {
            "type": "scatter",
            "mode": "markers",
            "x": ranks.tolist(),
            "y": [row] * len(ranks),
            "marker": luck if row else real,
            "hovertemplate": "%{x:.2f}<extra></extra>",
        }
        for row, ranks in enumerate(rows.values())
    ]
    return figure(
        traces,
        xaxis=axis("average rank", range=[1, len(ours)]),
        yaxis=named_rows(list(rows)),
        shapes=[upright(ours.mean())],
        showlegend=False,
        height=340,
    )
