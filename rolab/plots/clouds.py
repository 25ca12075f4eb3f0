"""Kappa-error clouds: an ensemble drawn as one point for each pair of its members."""

from collections.abc import Mapping

import pandas as pd
import plotly.graph_objects as go

from rolab.plots.theme import INK, as_text, axis, class_marker, figure


def kappa_error(clouds: Mapping[str, pd.DataFrame]) -> go.Figure:
    """One cloud per ensemble, each from `stats.pairwise_diversity`. A large marker is its mean."""
    points, means = [], []
    for index, (name, pairs) in enumerate(clouds.items()):
        shared = {
            "type": "scatter",
            "mode": "markers",
            "name": as_text(name),
            "legendgroup": str(index),
            "hovertemplate": "kappa %{x:.3f}, error %{y:.1%}",
        }
        kappa = pairs["kappa"].to_numpy()
        error = pairs["error"].to_numpy()
        faint = class_marker(index, size=5, opacity=0.35)
        bold = class_marker(index, size=14, line={"color": INK, "width": 1.5})
        points.append({**shared, "x": kappa, "y": error, "marker": faint, "showlegend": False})
        means.append({**shared, "x": [kappa.mean()], "y": [error.mean()], "marker": bold})
    return figure(
        points + means,
        xaxis=axis("kappa of a pair of members (← more varied)"),
        yaxis=axis("the pair's mean error (← more accurate)", tickformat=".1~%"),
        legend={"orientation": "h", "y": 1, "yanchor": "bottom"},
        showlegend=True,
    )
