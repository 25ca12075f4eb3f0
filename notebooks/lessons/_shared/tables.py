"""A small table, drawn in a figure."""

from rolab.plots.theme import GREY, Spec, named_rows, translucent


def tile(x: int, y: int, colour: str) -> Spec:
    """A shaded cell of a small table that is drawn in the first subplot."""
    corners = {"x0": x - 0.48, "x1": x + 0.48, "y0": y - 0.48, "y1": y + 0.48}
    fill = translucent(colour, 0.12 if colour == GREY else 0.3)
    return {"type": "rect", **corners, "fillcolor": fill, "line": {"width": 0}, "layer": "below"}


def table_axes(columns: list[str], rows: list[str]) -> tuple[Spec, Spec]:
    bare = {"showgrid": False, "showline": False, "fixedrange": True}
    across = named_rows(columns) | {"range": [-0.5, len(columns) - 0.5], "side": "top"}
    return across | bare, named_rows(rows) | bare


def cell_texts(x: list[int], y: list[int], texts: list[str]) -> Spec:
    words = {"type": "scatter", "mode": "text", "x": x, "y": y, "text": texts}
    return words | {"textfont": {"size": 14}, "hoverinfo": "skip", "showlegend": False}
