"""The workbench of lesson 08, and the pictures that the notebook takes from `deciding`."""

import io
import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from lessons._shared.downloads import download_link
from lessons._shared.wording import counted
from lessons.your_own_data.deciding import held_out_costs, leads_over, two_actions
from lessons.your_own_data.figures import class_sizes, shortened
from lessons.your_own_data.loans import NEW_APPLICANTS
from lessons.your_own_data.practice_files import PRACTICE
from lessons.your_own_data.reading_desk import ReadingDesk
from rolab import Comparison, Dataset, compare
from rolab.panels import Panel, Picture, Report, controls, worded_by

__all__ = ["NEW_APPLICANTS", "Workbench", "held_out_costs", "leads_over", "two_actions"]

TICKED = ("NB", "S-Ensemble", "Logistic", "Forest")
OTHERS = (
    "Bagging",
    "AdaBoostM1 (W)",
    "S-MultiBoost (W)",
    "L-Ensemble",
    "S-Bagging",
    "Rand. Subs. (50%)",
    "MultiBoost (W)",
    "Decorate",
    "Stacking",
)
METRICS = {"accuracy": "accuracy", "balanced accuracy": "balanced_accuracy"}
ROW_ORDER = "the rows' order"


@dataclass(frozen=True)
class _Finished:
    data: Dataset
    settings: dict[str, Any]
    result: Comparison
    picture: Picture


class Workbench:
    """Two panels that share a table: `reading` reads it, and `comparing` compares methods on it.

    It starts on the file at `path`, or else on the first of the `practice` files.
    """

    def __init__(
        self, path: str | os.PathLike[str] | None = None, *, practice: Sequence[str] = (*PRACTICE,)
    ) -> None:
        if not practice or not set(practice) <= PRACTICE.keys():
            raise ValueError(f"practice must list some of these files: {', '.join(PRACTICE)}.")
        self._finished: dict[str, _Finished] = {}  # the last run on each file
        self._desk = ReadingDesk(path, practice, self._table_changed)
        self.reading = self._desk.panel
        runs = {"automatic": 0, "1": 1, "3": 3, "10": 10}
        self._groups, self._time = controls.choice("Groups", []), controls.choice("Time", [])
        self._offer_columns()
        self.comparing = Panel(
            "Compare methods",
            self._plan,
            {
                "methods": controls.Several("Methods", TICKED + OTHERS, TICKED),
                "repeats": controls.choice("Runs of cross-validation", runs),
                "folds": controls.choice("Folds", [2, 5, 10, 20], 10),
                "seed": controls.choice("Seed", range(1, 11)),
                "metric": controls.choice("Score", METRICS),
                "groups": self._groups,
                "time": self._time,
                "independent": controls.toggle("Independent rows, no leak"),
            },
            work=self._run,
        )
        self.comparing.recorded = dict.fromkeys(self.comparing.controls, ())

    @property
    def file(self) -> Any:
        """The chosen file, in a form that `rolab.read` takes."""
        return self._desk.shelved.file

    @property
    def data(self) -> Dataset | None:
        """The table as it is read now, or None while the file is refused."""
        return self._desk.shelved.data

    @property
    def result(self) -> Comparison | None:
        """The comparison on show, or None if this table and these methods have not been run."""
        finished = self._finished_with(self.comparing.values)
        return finished.result if finished else None

    def _finished_with(self, settings: dict[str, Any]) -> _Finished | None:
        last = self._finished.get(self._desk.name)
        return last if last and last.data is self.data and last.settings == settings else None

    def _table_changed(self) -> None:
        if hasattr(self, "comparing"):
            self.comparing.cancel()
            last = self._finished.get(self._desk.name)
            with self.comparing.hold():
                self._offer_columns()
                is_same = last and last.data is self.data  # nobody has vouched for another table
                self.comparing.set(
                    **(last.settings if last and is_same else {"independent": False})
                )

    def _offer_columns(self) -> None:
        names = [] if self.data is None else self._desk.shelved.beside_the_class()
        for menu, others in (self._groups, []), (self._time, [(ROW_ORDER, True)]):
            chosen = menu.value
            menu.options = [("none", ""), *others, *zip(shortened(names), names, strict=True)]
            menu.value = chosen if chosen in names else ""

    def _plan(self, methods: tuple[str, ...], repeats: int, **design: Any) -> Picture:
        if finished := self._finished_with({"methods": methods, "repeats": repeats, **design}):
            return finished.picture
        if (data := self.data) is None:
            return Picture(caption="There is no table yet. The panel above says what it needs.")
        sizes = data.y.value_counts()
        n = len(data.y)
        runs = counted(repeats, "run") if repeats else "up to 10 runs"
        metric = design["metric"].replace("_", " ")
        to_beat = sizes.max() / n if design["metric"] == "accuracy" else 1 / data.y.nunique()
        whole = f", holding out whole groups of “{design['groups']}”" if design["groups"] else ""
        vouched = " You vouch for the rows and columns." if design["independent"] else ""
        plan = f"{runs} of {counted(len(methods), 'method')} in {design['folds']} folds, drawn from"
        if design["time"]:
            plan = f"{counted(len(methods), 'method')}, trained only on the past, with"
        return Picture(
            class_sizes(data.y),
            f"The score to beat on {data.name} is {to_beat:.1%} {metric}, "
            f"from always answering “{sizes.idxmax()}”. Press Run for {plan} seed "
            f"{design['seed']}{whole}.{vouched}",
        )

    def _run(self, report: Report, methods: tuple[str, ...], **settings: Any) -> Picture:
        if (data := self.data) is None:
            raise ValueError("There is no table yet. The panel above says what it needs.")
        if not methods:
            raise ValueError("Tick at least one method.")
        options = dict(settings)
        options.update({name: settings[name] or None for name in ("repeats", "groups", "time")})
        with worded_by(_control):
            result = compare(data, methods, **options, progress=report)
        report(1, note="Writing the report…")
        words, _, limits = result.verdict.rpartition("\nLimits:\n")
        picture = Picture(
            None if result.warnings else result.folds_figure(),  # so that a warning comes first
            code=f"import rolab\n\nmethods = {list(methods)}\noptions = {options}\n"
            "result = rolab.compare(bench.data, methods, **options, progress=False)\n"
            f'print(result.scores["mean_{options["metric"]}"].map("{{:.1%}}".format).tolist())',
            caption=words,
            html=f"{_downloads(result, data.name)}{_scores(result)}{_limits(limits)}",
        )
        report(1)  # the table may have changed meanwhile, and that cancels the run
        finished = _Finished(data, {"methods": methods, **settings}, result, picture)
        self._finished[self._desk.name] = finished
        return picture


def _control(option: str, value: Any) -> str:
    """The workbench's words for an option of `compare` or `read`."""
    if option == "independent":
        return "the box “Independent rows, no leak”"
    if option == "drop":
        return f"the menus of step 1: look at “{value[0]}”, and read it as nothing"
    if option == "missing":
        return f"{value[0]} under missing, in step 1"
    chosen = ROW_ORDER if value is True else value
    return f"the {option.capitalize()} menu" + ("" if value is None else f", set to “{chosen}”")


def _scores(result: Comparison) -> str:
    return result.table().rename_axis(None).to_html(border=0)


def _limits(lines: str) -> str:
    items = "".join(f"<li>{escape(line)}</li>" for line in f"\n{lines}".split("\n- ")[1:])
    return (
        f'<b>Limits</b><ul class="tex2jax_ignore mathjax_ignore" style="margin-top:0">{items}</ul>'
    )


def _downloads(result: Comparison, name: str) -> str:
    """Links that hold the files themselves, so nothing is left behind on a shared server."""
    tables = io.BytesIO()
    with TemporaryDirectory() as folder, ZipFile(tables, "w", ZIP_DEFLATED) as archive:
        page = result.save(folder).read_bytes()
        for path in sorted(Path(folder).glob("*.csv")):
            archive.write(path, path.name)
    stem = re.sub(r"[^\w-]+", "-", name)
    links = [
        download_link(text, f"{stem}-{file}", kind, content)
        for text, file, kind, content in [
            ("Download the report", "report.html", "text/html", page),
            ("Download its tables", "tables.zip", "application/zip", tables.getvalue()),
        ]
    ]
    return f"<p>{''.join(links)}</p>"
