"""The two papers' data sets, which ship with the package."""

import difflib
import gzip
import hashlib
import io
import json
import tomllib
import zlib
from functools import cache
from typing import Any

import pandas as pd

from rolab._shipped import shipped
from rolab.datasets.dataset import Dataset

DATA = shipped("data")
CATALOGUE: dict[str, dict[str, Any]] = tomllib.loads((DATA / "catalogue.toml").read_text("utf-8"))

# Table 1 of the 2007 paper, in its order.
PAPER_2007 = tuple(name for name, entry in CATALOGUE.items() if entry["paper"] == 2007)

_SEE_ALSO = "rolab.list_datasets() lists the sets; rolab.read opens a file of your own."


def list_datasets() -> pd.DataFrame:
    """One row for each bundled set, indexed by the name that `load` takes.

    `classes` counts the declared classes, `nominal` and `numeric` the columns of each kind, and
    `missing` the empty cells. `difference` says how the set differs from its paper's copy, and
    `withdrawn` why it should no longer be used. `page` is its address at UCI; an empty `licence`
    means that none was read.
    """
    return pd.DataFrame.from_dict(CATALOGUE, orient="index").rename_axis("name")


def load(name: str) -> Dataset:
    """A bundled set, such as `load("vote")`. It is your own copy: change it as you like."""
    if not isinstance(name, str) or name not in CATALOGUE:
        raise ValueError(_no_such_set(name))
    table = _table(name).copy()
    notes = [note for key in ("withdrawn", "difference") if (note := CATALOGUE[name][key])]
    data = Dataset(table.iloc[:, :-1], table.iloc[:, -1], name, notes=notes)
    sizes = data.y.value_counts()
    data._kept_empty = tuple(sizes.index[sizes == 0])  # as Weka does, for the papers' figures
    return data


def _no_such_set(name: object) -> str:
    if not isinstance(name, str):
        return f"name must be text, such as 'vote', not {type(name).__name__}. {_SEE_ALSO}"
    typed = name.strip().lower().replace("_", "-").replace(" ", "-")
    if typed == "students":
        return "The 2015 paper's Students set is not public, so it is not bundled."
    containing = [known for known in CATALOGUE if len(typed) > 2 and typed in known]
    nearest = [typed] if typed in CATALOGUE else containing
    nearest = nearest or difflib.get_close_matches(typed, CATALOGUE, n=1)
    guess = f" Did you mean {' or '.join(map(repr, nearest))}?" if nearest else ""
    return f"There is no bundled data set called {name!r}.{guess} {_SEE_ALSO}"


@cache
def _table(name: str) -> pd.DataFrame:
    """The stored table, class last, with each nominal column's declared values in their order."""
    kinds = json.loads((DATA / "columns.json").read_text("utf-8"))[name]
    text = io.BytesIO(_verified_csv(name))
    cells = pd.read_csv(text, dtype=object, keep_default_na=False, na_values=[""])
    return pd.DataFrame({column: _typed(cells[column], kind) for column, kind in kinds.items()})


def _typed(cells: pd.Series, kind: str | list[str]) -> pd.Series:
    if kind == "numeric":
        return cells.astype(float)  # Python's own parser: exact under any pandas
    declared = kind if isinstance(kind, list) else list(cells.unique())  # an identifier
    return cells.astype(pd.CategoricalDtype(declared))


def _verified_csv(name: str) -> bytes:
    path = DATA / "sets" / f"{name}.csv.gz"
    if (withdrawn := CATALOGUE[name]["withdrawn"]) and not path.exists():
        raise ValueError(f"{name!r} is not in this copy of rolab. {withdrawn} {_SEE_ALSO}")
    damaged = f"The bundled file {path} is missing or damaged. Install rolab again."
    try:
        text = gzip.decompress(path.read_bytes())
    except (OSError, EOFError, zlib.error) as error:
        raise ValueError(damaged) from error
    if hashlib.sha256(text).hexdigest() != CATALOGUE[name]["sha256"]:
        raise ValueError(damaged)
    return text
