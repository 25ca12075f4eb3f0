"""The data sets on which an idea is tested. No line of the rule looks at a method's score."""

import numpy as np
import pandas as pd

from rolab import list_datasets, load

MOST_ROWS = 600
LEAKY = ("vowel-context", "vowel-nocontext")  # each speaker would be in training and test rows
# Each of these shares its rows with a set that comes before it in the alphabet.
REPEATS = {
    "heart-statlog": "cleveland-14-heart",
    "sick": "hypothyroid",
    "user-knowledge-258": "user-knowledge",
    "yeast-with-ids": "yeast",
}


def fair_names() -> list[str]:
    sets = list_datasets()
    in_use = sets.index[sets["withdrawn"] == ""]
    return sorted(set(in_use) - {*LEAKY, *REPEATS})


def as_numbers(table: pd.DataFrame) -> np.ndarray:
    """The table with no label, no missing value and no constant column. It never sees the class."""
    numeric = table.select_dtypes("number")
    parts = [numeric.fillna(numeric.median())]
    for name in table.columns.difference(numeric.columns, sort=False):
        labels = table[name].cat.remove_unused_categories()
        is_yes_or_no = labels.nunique() == 2 and labels.notna().all()  # one column says it all
        parts.append(pd.get_dummies(labels, drop_first=is_yes_or_no))
    encoded = pd.concat(parts, axis=1, ignore_index=True).astype(float)
    return encoded.loc[:, encoded.nunique() > 1].to_numpy()


def fair_arrays(name: str) -> tuple[np.ndarray, np.ndarray]:
    data = load(name)
    rows = np.random.default_rng(0).permutation(len(data.y))[:MOST_ROWS]
    return as_numbers(data.X.iloc[rows]), data.y.iloc[rows].to_numpy(dtype=str)
