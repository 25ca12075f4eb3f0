"""A panel: some controls, and a function from their values to a picture."""

import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, Protocol

import ipywidgets as widgets
import plotly.graph_objects as go
from IPython import get_ipython
from traitlets import TraitError

from rolab._underflow import underflow_allowed
from rolab.panels._live import Live
from rolab.panels._picture import Picture
from rolab.panels._view import View
from rolab.panels.controls import Clicks, Player


class Report(Protocol):
    """How long work tells its share done, from 0 to 1. After Cancel, the call does not return."""

    def __call__(self, share: float, picture: Picture | None = None, *, note: str = "") -> None: ...


class _Cancelled(BaseException):
    """Like KeyboardInterrupt, it must get past any `except Exception` in the work."""


def in_words(problem: Exception) -> str:
    if isinstance(problem, NotImplementedError):
        return "This needs code that you have not written yet. Write it, then run this cell again."
    if isinstance(problem, ValueError):
        return str(problem) or "A value was refused."
    return f"That did not work. {type(problem).__name__}: {problem}"


class Panel(Live):
    """Shows `draw(**values)`, a Picture, and draws again whenever a control changes.

    Anything slower than a quarter of a second goes in `work(report, **values)`, which also returns
    a Picture. It runs from a button, in a thread, so the kernel stays free to hear Cancel.

    `recorded` lists some controls' values for the site. An empty list leaves a control out there.
    If the picture depends on earlier moves too, `replay()` gives JavaScript that draws it there.
    """

    PATIENCE = 20  # seconds that work goes on, while no page answers

    def __init__(
        self,
        title: str,
        draw: Callable[..., Picture],
        controls: Mapping[str, Any] | None = None,
        *,
        work: Callable[..., Picture] | None = None,
        work_label: str = "Run",
        recorded: Mapping[str, Iterable[Any]] | None = None,
        replay: Callable[[], str] | None = None,
    ) -> None:
        self.recorded = dict(recorded or {})
        self.replay = replay
        self.title = title
        self.controls = dict(controls or {})
        self.work = work
        self.picture = Picture()
        self.error = ""
        self._draw = draw
        self._work_label = work_label
        self._held = False
        self._wished = self.values
        self._declared_ends = {name: getattr(c, "max", 0) for name, c in self.controls.items()}
        self._ending = False
        self._thread: threading.Thread | None = None
        self._cancelled = threading.Event()
        self._from_page = False
        self._unanswered_since: float | None = None
        self._asked = 0.0
        self._view = View(
            clickable=any(isinstance(each, Clicks) for each in self.controls.values()),
            links=[each._link for each in self.controls.values() if isinstance(each, Player)],
        )
        self._view.on_msg(lambda _view, news, _buffers: self._hear(**news))

        heading = [widgets.Label(title).add_class("rolab-title")] if title else []
        rows = [widgets.Box([*heading, *self.controls.values()]).add_class("rolab-controls")]
        if work:
            rows.append(self._work_row(work_label))
        self.widget = widgets.VBox([*rows, self._view]).add_class("rolab-panel")
        for name, control in self.controls.items():
            control.observe(lambda _change, name=name: self._moved(name), "value")
        self.redraw()

    @property
    def values(self) -> dict[str, Any]:
        return {name: control.value for name, control in self.controls.items()}

    @property
    def figure(self) -> go.Figure | None:
        return self.picture.figure

    def set(self, **values: Any) -> None:
        """Move several controls, and draw once."""
        if unknown := sorted(values.keys() - self.controls.keys()):
            raise ValueError(f"No control is named {unknown[0]!r}: choose from {[*self.controls]}.")
        with self.hold():
            for name, value in values.items():
                try:
                    if name in self.picture.highest:  # it may end further on, at the new setting
                        self.controls[name].max = max(self.controls[name].max, value)
                        self._wished[name] = value
                    self.controls[name].value = value
                except TraitError:
                    raise ValueError(f"The control {name!r} does not offer {value!r}.") from None

    @contextmanager
    def hold(self) -> Iterator[None]:
        """Put off drawing until the block ends."""
        was_held = self._held
        self._held = True
        try:
            yield
        finally:
            self._held = was_held
            self.redraw()

    def click(self, x: float, y: float) -> None:
        """Take a click on the plot, in data coordinates."""
        for control in self.controls.values():
            if isinstance(control, Clicks) and not control.disabled:
                control.add(x, y)

    def _hear(self, seen: bool | None = None, **point: float) -> None:
        if seen:
            self._unanswered_since = None
        elif seen is False:  # its cell was run again, so nobody could press Cancel
            self.cancel()
        else:
            self.click(**point)

    def redraw(self) -> None:
        # A drag builds no queue: the page sends a slider's next value, its latest, only when the
        # kernel has finished with the one before. That is why this must not move to a thread.
        if not self._held:
            self._attempt(lambda: self._draw(**self.values))
            if self._end_sliders():
                self._attempt(lambda: self._draw(**self.values))
            self._enable_controls()
            if self.work and not self.running:  # the last run's result is no longer on show
                self._bar.value = 0
                self._note.value = ""

    @underflow_allowed()
    def _attempt(self, make: Callable[[], Picture]) -> None:
        try:
            self._show(make())
        except Exception as problem:  # a widget's callback has nowhere else to be seen
            self._show(self.picture, error=in_words(problem))

    def _show(self, picture: Picture, error: str = "") -> None:
        self._view.feed.show(picture.figure, error=error, **picture.words)
        self.picture, self.error = picture, error

    def _moved(self, name: str) -> None:
        if not self._ending:
            self._wished[name] = self.controls[name].value
            self.redraw()

    def _end_sliders(self) -> bool:
        """A slider that has to come down goes back up when it can. Says whether any has moved."""
        before = self.values
        self._ending = True
        for name, highest in self.picture.highest.items():
            self.controls[name].max = highest
            self.controls[name].value = min(self._wished[name], highest)
        self._ending = False
        return any(before[name] != self.controls[name].value for name in self.picture.highest)

    def _enable_controls(self) -> None:
        for name, control in self.controls.items():
            control.disabled = self.running or (name in self.picture.disabled and not self.error)

    def _work_row(self, label: str) -> widgets.Box:
        wide = {"width": "auto"}
        self._start = widgets.Button(description=label, button_style="primary", layout=wide)
        self._stop = widgets.Button(description="Cancel", disabled=True, layout=wide)
        self._bar, self._note = widgets.FloatProgress(max=1), widgets.Label()
        self._start.on_click(lambda _button: self._press())
        self._stop.on_click(lambda _button: self.cancel())
        row = widgets.Box([self._start, self._stop, self._bar, self._note])
        return row.add_class("rolab-controls").add_class("rolab-work")

    def _press(self) -> None:
        self._from_page = True
        self._unanswered_since = None
        self.run(wait=False)

    def _is_abandoned(self) -> bool:
        """A page that closes cannot be relied on to say so. So ask whether it is still there."""
        if (shell := get_ipython()) and sys.displayhook is shell.displayhook:
            self._unanswered_since = None  # a cell is running, so no answer can get through
            return False
        since = self._unanswered_since
        now = time.monotonic()
        if since is None or now - self._asked > 1:  # again, for a page that has been reloaded
            self._unanswered_since = since or now
            self._asked = now
            self._view.feed.send({"seen": None})
        return since is not None and now - since > self.PATIENCE

    @property
    def running(self) -> bool:
        return self._thread is not None

    def run(self, *, wait: bool = True) -> None:
        """Start the long work, as its button does."""
        if self.work is None:
            raise ValueError(f"The panel {self.title!r} has no long work to run.")
        thread = self._thread
        if thread is None:
            self._cancelled.clear()
            thread = self._thread = threading.Thread(target=self._work, args=[self.work])
            thread.daemon = True
            self._bar.value = 0
            self._note.value = "Working…"
            self._start.disabled, self._stop.disabled = True, False
            self._enable_controls()
            thread.start()
        try:
            thread.join(None if wait else 0)
        except KeyboardInterrupt:
            self.cancel()
            raise

    def cancel(self) -> None:
        """Stop the long work when it next reports."""
        if self.running:
            self._note.value = "Stopping…"
            self._cancelled.set()

    def _work(self, work: Callable[..., Picture]) -> None:
        try:
            self._attempt(lambda: work(self._report, **self.values))
            self._bar.value, self._note.value = (0, "Failed.") if self.error else (1, "Done.")
        except _Cancelled:
            self._note.value = "Cancelled."
        finally:
            self._thread = None
            self._from_page = False
            self._enable_controls()
            self._start.disabled, self._stop.disabled = False, True

    def _report(self, share: float, picture: Picture | None = None, *, note: str = "") -> None:
        if self._cancelled.is_set() or (self._from_page and self._is_abandoned()):
            raise _Cancelled
        self._bar.value = share
        self._note.value = note or f"{share:.0%}"
        if picture:
            self._show(picture)

    def __repr__(self) -> str:
        return f"[{self.title or 'Figure'}] {self.error or self.picture.words['caption']}".strip()


def show(figure: go.Figure, *, caption: str = "", title: str = "") -> Panel:
    """A figure with no controls, in the notebook's theme and with no second copy of plotly.js."""
    return Panel(title, lambda: Picture(figure, caption))
