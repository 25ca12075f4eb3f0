"""How a Dataset shows itself, as text and in a notebook."""

from collections.abc import Iterable, Sequence
from html import escape

import pandas as pd

SHOWN_COLUMNS = 200
HEADINGS = ("column", "kind", "missing", "values")


def count(n: int, noun: str) -> str:
    """count(1, "row") is "1 row", and count(1200, "row") is "1,200 rows"."""
    return f"{n:,} {noun}" + ("" if n == 1 else "es" if noun.endswith("s") else "s")


def some(items: Iterable[object], limit: int = 6) -> str:
    """The first few items, and how many more there are."""
    texts = list(map(str, items))
    more = f" and {len(texts) - limit:,} more" if len(texts) > limit else ""
    return ", ".join(texts[:limit]) + more


def summary_text(name: str, X: pd.DataFrame, y: pd.Series, notes: Sequence[str]) -> str:
    rows = [HEADINGS, *_column_rows(X)]
    width = max(len(row[0]) for row in rows)
    table = [f"  {a:<{width}}  {b:<7}  {c:>7}  {d}".rstrip() for a, b, c, d in rows]
    remarks = ["Notes:", *(f"  - {note}" for note in notes)] if notes else []
    return "\n".join([f"{name}: {_size(X, y)}", _classes(y), *table, *remarks])


def summary_html(name: str, X: pd.DataFrame, y: pd.Series, notes: Sequence[str]) -> str:
    """It sets no colour, so it suits any theme. The two classes stop MathJax from reading `$x$`."""
    head = _html_row("th", HEADINGS)
    body = "".join(_html_row("td", row) for row in _column_rows(X))
    remarks = "".join(f"<li>{escape(note)}</li>" for note in notes)
    return (
        '<div class="tex2jax_ignore mathjax_ignore">'
        f"<p><strong>{escape(name)}</strong>: {_size(X, y)}<br>{escape(_classes(y))}</p>"
        + (f"<ul>{remarks}</ul>" if notes else "")
        + '<div style="max-height:22em;overflow:auto;width:fit-content;max-width:100%">'
        f'<table style="margin:0"><thead>{head}</thead><tbody>{body}</tbody></table></div></div>'
    )


def _size(X: pd.DataFrame, y: pd.Series) -> str:
    nominal = sum(isinstance(dtype, pd.CategoricalDtype) for dtype in X.dtypes)
    return (
        f"{count(len(X), 'row')}, {count(X.shape[1], 'feature')} "
        f"({X.shape[1] - nominal} numeric, {nominal} nominal), "
        f"{count(len(y.cat.categories), 'class')}"
    )


def _classes(y: pd.Series) -> str:
    sizes = (f"{label} ({n:,})" for label, n in y.value_counts(sort=False).items())
    return f"Class column {y.name!r}: {some(sizes, limit=30)}"


def _column_rows(X: pd.DataFrame) -> list[tuple[str, str, str, str]]:
    rows = []
    for label, column in X.iloc[:, :SHOWN_COLUMNS].items():
        if isinstance(column.dtype, pd.CategoricalDtype):
            kind = "nominal"
            values = some(column.cat.categories)
        else:
            span = f"{column.min():.7g} to {column.max():.7g}"
            kind = "numeric"
            values = span if column.notna().any() else ""
        rows.append((str(label), kind, f"{column.isna().sum():,}", values))
    if X.shape[1] > SHOWN_COLUMNS:
        rows.append((f"and {X.shape[1] - SHOWN_COLUMNS:,} more", "", "", ""))
    return rows


def _html_row(tag: str, cells: Sequence[str]) -> str:
    sides = ("left", "left", "right", "left")
    tagged = (
        f'<{tag} style="text-align:{side};padding:0.2em 0.8em">{escape(cell)}</{tag}>'
        for side, cell in zip(sides, cells, strict=True)
    )
    return f"<tr>{''.join(tagged)}</tr>"
