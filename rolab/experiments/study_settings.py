"""What a study's results depend on, written down so that a resumed run can be checked."""

import hashlib
import inspect
import json
import re
from collections.abc import Collection, Iterator
from typing import Any

import numpy as np

from rolab.experiments.runner import EncodedData
from rolab.models._adapter import Adapter, reads_tables
from rolab.models._base import Classifier
from rolab.models._members import is_ours, parts_of


def settings_of(
    learners: dict[str, Classifier], sets: dict[str, EncodedData], **numbers: int
) -> dict[str, Any]:
    users = [part for each in learners.values() for part in parts_of(each) if not is_ours(part)]
    seen_as_given = sets if any(map(reads_tables, users)) else {}
    return {
        **{name: int(number) for name, number in numbers.items()},
        "methods": {name: describe(learner) for name, learner in learners.items()},
        "datasets": {name: fingerprint(data) for name, data in sets.items()},
        "columns": {name: _columns(data) for name, data in seen_as_given.items()},
    }


def differences(
    saved: dict[str, Any], wanted: dict[str, Any], rerun: Collection[str]
) -> Iterator[str]:
    """More methods, data sets or repeats are no difference: the study grows."""
    for number in ("folds", "repeats", "seed"):
        has_grown = number == "repeats" and wanted[number] > saved[number]
        if saved[number] != wanted[number] and not has_grown:
            yield f"{number} was {saved[number]}, not {wanted[number]}"
    for kind in ("methods", "datasets"):
        if gone := [name for name in saved[kind] if name not in wanted[kind]]:
            yield f"its {kind} also included {', '.join(gone)}"
    for name, old in saved["methods"].items():
        if (new := wanted["methods"].get(name, old)) != old and name not in rerun:
            yield f"{name} was {old}, not {new} (rerun={[name]} runs it again)"
    for name, old in saved["datasets"].items():
        if wanted["datasets"].get(name, old) != old:
            yield f"{name} held other data"
    for name, columns in saved.get("columns", {}).items():
        if columns != wanted["columns"].get(name, columns):
            yield f"{name} had other column names, dtypes or labels"


def fingerprint(data: EncodedData) -> str:
    schema = data.schema
    sizes = [len(data.declared), schema.nominal.tolist(), schema.sizes.tolist()]
    y = data.declared.get_indexer(schema.classes)[data.y]
    cells = np.column_stack([np.nan_to_num(data.values, nan=np.inf), y]).astype("<f8")
    return hashlib.sha256(json.dumps([cells.shape, sizes]).encode() + cells.tobytes()).hexdigest()


def _columns(data: EncodedData) -> str:
    """What a Pipeline can see of a table, and its encoded values do not show."""
    schema = data.schema
    labels = [None if declared is None else declared.tolist() for declared in schema.categories]
    dtypes = list(map(str, schema.dtypes)) if schema.is_frame else str(schema.dtypes)
    return _digest(describe([schema.names, dtypes, labels, data.declared.tolist()]))


def describe(thing: Any) -> str:
    """Like repr, but whole and the same in every process. Arguments at their default are left
    out, so that a new argument in a later release does not make an old folder look different."""
    if type(thing) is Adapter:  # the user gave the estimator; the wrapping is ours
        return describe(thing.estimator)
    if isinstance(thing, np.ndarray | np.generic):
        return describe(thing.tolist())
    if isinstance(thing, np.random.Generator):
        return describe(thing.bit_generator.state)
    if isinstance(thing, np.random.RandomState):
        return _digest(describe(thing.get_state()))
    if isinstance(thing, dict):
        return describe(list(thing.items()))
    if isinstance(thing, list | tuple):
        return f"[{', '.join(map(describe, thing))}]"
    if inspect.isroutine(thing) or inspect.isclass(thing):
        return thing.__name__
    if not hasattr(thing, "__dict__"):
        return re.sub(r" at 0x\w+", "", repr(thing))
    given = thing.get_params(deep=False) if hasattr(thing, "get_params") else vars(thing)
    defaults = inspect.signature(type(thing).__init__).parameters
    arguments = [
        f"{name}={describe(value)}"
        for name, value in sorted(given.items())
        if name not in defaults or describe(value) != describe(defaults[name].default)
    ]
    return f"{describe(type(thing))}({', '.join(arguments)})"


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:8]
