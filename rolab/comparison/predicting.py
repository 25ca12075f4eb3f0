"""`rolab predict`: the table of a fitted model's answers for new rows, and its file."""

import os
from pathlib import Path

import pandas as pd

from rolab._files import csv_text, write_files
from rolab.comparison.stray_codes import stray_codes
from rolab.datasets.dataset import Dataset
from rolab.datasets.reading.new_rows import NewRows
from rolab.datasets.summary import count
from rolab.models._base import Classifier

NOT_CSV = {".xlsx", ".xls", ".ods", ".arff", ".tsv", ".json", ".parquet"}


def check_out_file(path: Path) -> None:
    if os.path.lexists(path):
        raise ValueError(f"{path} exists already. Choose another name, or move it away.")
    if path.suffix.lower() in NOT_CSV:
        raise ValueError(f"The predictions are written as CSV: name it {path.with_suffix('.csv')}.")
    if not path.parent.is_dir() or not os.access(path.parent, os.W_OK):
        raise ValueError(f"Cannot write {path}: {path.parent} is no folder that can be written to.")


def predicted_table(
    model: Classifier, data: Dataset, new: NewRows
) -> tuple[pd.DataFrame, list[str]]:
    """The new rows' other columns, their classes and each class's probability; and remarks."""
    predicted = model.predict(new.X)
    answers = {"predicted": predicted}
    for label, chances in zip(model.classes_, model.predict_proba(new.X).T, strict=True):
        answers[f"P({label})"] = chances
    table = new.others.copy()
    for name, column in answers.items():
        while name in table:  # the new rows may hold an earlier model's answers
            name += "'"
        table[name] = column

    remarks = [f"Warning: {each}" for each in stray_codes(pd.concat([data.X, new.X]))]
    if new.y is not None and (is_known := new.y.notna().to_numpy()).any():
        share = (predicted == new.y.to_numpy())[is_known].mean()
        remarks.append(f"Right on {share:.1%} of the {count(is_known.sum(), 'row')} with a class.")
    return table, remarks


def save_table(table: pd.DataFrame, path: Path) -> None:
    check_out_file(path)  # another run may have written it meanwhile
    write_files(path.parent, {path.name: csv_text(table)})
