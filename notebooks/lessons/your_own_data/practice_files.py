"""Bundled sets, saved as untidily as people save theirs, for practice with the reader."""

import io
from collections.abc import Callable

import pandas as pd

from rolab import load


def _table(name: str) -> pd.DataFrame:
    data = load(name)
    return data.X.assign(**{str(data.y.name): data.y})


def heart() -> bytes:
    """With a title, an id column, semicolons and decimal commas."""
    table = _table("heart-statlog").rename(index=lambda row: row + 1).rename_axis("id")
    text = table.to_csv(sep=";", decimal=",", float_format="%g", lineterminator="\r\n")
    return f"Statlog heart disease data\r\n{text}".encode()


def budapest() -> bytes:
    """With one age retyped in words, and 0 written for a cholesterol that was not measured."""
    table = _table("hungarian-14-heart").fillna({"chol": 0})
    table["age"] = table["age"].map("{:g}".format)
    table.loc[11, "age"] = f"about {table.loc[11, 'age']}"
    return table.to_csv(index=False, float_format="%g", lineterminator="\n").encode()


def two_sheets() -> bytes:
    file = io.BytesIO()
    with pd.ExcelWriter(file, engine="openpyxl") as workbook:
        for name in ("iris", "glass"):
            _table(name).to_excel(workbook, sheet_name=name, index=False)
    return file.getvalue()


PRACTICE: dict[str, Callable[[], bytes]] = {
    "practice-heart.csv": heart,
    "practice-budapest.csv": budapest,
    "practice-two-sheets.xlsx": two_sheets,
}
