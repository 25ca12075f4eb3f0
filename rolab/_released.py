"""Import paths that a release offered, and where their modules live now."""

import sys
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

LESSONS_UNDER_PANELS = [
    "bagging",
    "boosting",
    "mcnemar",
    "naive_bayes",
    "random_oracles",
    "rank_experiment",
    "start_here",
    "why_oracles_work",
    "your_own_data",
]
MOVED = {f"rolab.panels.{name}": f"rolab.lessons.{name}.panels" for name in LESSONS_UNDER_PANELS}


class Forwarder(MetaPathFinder, Loader):
    """Importing an old path gives the very module that the new path gives."""

    def find_spec(self, fullname: str, path: Any, target: Any = None) -> ModuleSpec | None:
        return ModuleSpec(fullname, self) if fullname in MOVED else None

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = import_module(MOVED[module.__name__])


sys.meta_path.append(Forwarder())
