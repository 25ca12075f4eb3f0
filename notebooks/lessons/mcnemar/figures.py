"""The figures of lesson 07."""

from typing import Any

import numpy as np
import plotly.graph_objects as go
from scipy.stats import binom, norm

from lessons._shared.tables import cell_texts, table_axes, tile
from rolab.plots.theme import (
    BLUE,
    GREY,
    INK,
    LEGEND_BELOW,
    ORANGE,
    RED,
    Spec,
    axis,
    figure,
    named_rows,
    on_subplot,
    subplots,
    translucent,
    upright,
)


def null_distribution(table: Any, *, widest: int) -> go.Figure:
    """The 2 × 2 table, beside the null distribution of the lead on its disagreements."""
    n = table.disagreements
    seen = table.only_a - table.only_b
    heads = np.arange(n + 1)
    lead = 2 * heads - n
    chance = binom.pmf(heads, n, 0.5)
    in_view = np.abs(lead) <= widest  # the bars beyond are too low to see
    lead = lead[in_view]
    chance = chance[in_view]
    extreme = np.abs(lead) >= abs(seen)
    cells = ("both", "only_a", "only_b", "neither")
    x, y = [0, 1, 0, 1], [0, 0, 1, 1]
    traces = [cell_texts(x, y, [f"{cell}<br><b>{getattr(table, cell):,}</b>" for cell in cells])]
    for name, bars, colour in (
        ("less uneven", ~extreme, GREY),
        ("at least as uneven", extreme, RED),
    ):
        traces.append(
            {"type": "bar", "x": lead[bars], "y": chance[bars], "width": 1.8, "name": name}
            | {"marker": {"color": colour}, "hoverinfo": "x+y", **on_subplot(1)}
        )
    grid = np.linspace(-widest - 1, widest + 1, 241)
    curve = 2 * norm.pdf(grid, scale=max(n, 1) ** 0.5)  # twice, since the bars are 2 apart
    traces.append(
        {"type": "scatter", "x": grid, "y": curve}
        | {"name": "normal curve", "line": {"color": BLUE}, "hoverinfo": "skip", **on_subplot(1)}
    )
    axes = (
        axis("A's lead: only_a − only_b", range=[-widest - 1, widest + 1]),
        axis(
            "Chance",
            range=[0, max(0.3, 1.05 * chance.max(), 1.05 * curve.max())],
            hoverformat=".4f",
        ),
    )
    layout = subplots(
        ["", f"The null distribution, for {n} disagreements"],
        [table_axes(["B right", "B wrong"], ["A right", "A wrong"]), axes],
    )
    layout["xaxis"]["domain"] = [0, 0.28]
    layout["xaxis2"]["domain"] = [0.39, 1]
    seen_at = {"x": seen, "xref": "x2", "y": 0.95, "yref": "y2 domain", "text": " seen "}
    layout["annotations"].append(seen_at | {"xanchor": "left" if seen < -widest / 2 else "right"})
    shapes = [*map(tile, x, y, (GREY, BLUE, ORANGE, GREY))]
    shapes.append(upright(seen) | {"xref": "x2", "yref": "y2 domain"})
    return figure(
        traces, **layout, shapes=shapes, barmode="overlay", legend=LEGEND_BELOW, height=360
    )


def shaded_tails(n: int, seen: int, start: int) -> go.Figure:
    """The lead's chances among n disagreements, and the normal curve shaded beyond ±start."""
    heads = np.arange(n + 1)
    lead = 2 * heads - n
    chance = binom.pmf(heads, n, 0.5)
    extreme = np.abs(lead) >= seen
    traces: list[Spec] = [
        {"type": "bar", "x": lead[bars], "y": chance[bars], "width": 2, "name": name}
        | {"marker": {"color": translucent(colour, 0.2), "line": {"color": colour, "width": 2}}}
        | {"hoverinfo": "x+y"}
        for name, bars, colour in (
            ("less uneven", ~extreme, GREY),
            ("at least as uneven", extreme, RED),
        )
    ]

    def curve(low: float, high: float) -> Spec:
        x = np.linspace(low, high, 121)
        y = 2 * norm.pdf(x, scale=n**0.5)  # twice, since the bars are 2 apart
        line = {"color": BLUE}
        return {"type": "scatter", "mode": "lines", "x": x, "y": y, "line": line, "hoverinfo": "y"}

    end = n + 2
    shading = {"fill": "tozeroy", "fillcolor": translucent(BLUE, 0.55), "name": "its tails"}
    traces.append(curve(-end, end) | {"name": "normal curve"})
    traces.append(curve(start, end) | shading)
    traces.append(curve(-end, -start) | shading | {"showlegend": False})
    return figure(
        traces,
        xaxis=axis("A's lead, in rows", range=[-end, end], dtick=1),
        yaxis=axis("Chance", range=[0, 0.3], hoverformat=".4f"),
        barmode="overlay",
        legend=LEGEND_BELOW,
        height=400,
    )


def lead_intervals(tests: dict[str, Any]) -> go.Figure:
    """A dot for each McNemar result's lead, on the line of its interval."""
    leads = [100 * test.difference for test in tests.values()]
    half_widths = [100 * (test.interval[1] - test.difference) for test in tests.values()]
    dots: Spec = {"type": "scatter", "mode": "markers", "x": leads, "y": list(range(len(tests)))}
    dots |= {
        "error_x": {"array": half_widths},
        "marker": {"color": BLUE, "size": 9},
        "hoverinfo": "x",
    }
    return figure(
        [dots],
        xaxis=axis("Lead over NB, in points", hoverformat=".1f"),
        yaxis=named_rows(list(tests)),
        shapes=[upright(0)],
        height=200,
    )


def power_curve(n_rows: list[int], chances: list[float]) -> go.Figure:
    curve: Spec = {"type": "scatter", "mode": "lines+markers", "x": n_rows, "y": chances}
    curve |= {"line": {"color": BLUE}, "name": "the exact test", "hoverinfo": "x+y"}
    level: Spec = {
        "type": "scatter",
        "mode": "lines",
        "x": [n_rows[0], n_rows[-1]],
        "y": [0.05] * 2,
    }
    level |= {"line": {"color": INK, "dash": "dash"}, "name": "α = 0.05", "hoverinfo": "skip"}
    return figure(
        [curve, level],
        xaxis=axis("Test rows", type="log", tickvals=n_rows),
        yaxis=axis("Chance of p ≤ 0.05", range=[-0.03, 1.03], tickformat=".0%"),
        legend=LEGEND_BELOW,
        height=360,
    )
