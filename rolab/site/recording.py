"""A panel's pictures at many settings, stored so that a page with no kernel can swap them."""

import base64
import gzip
import hashlib
import json
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from itertools import product
from math import prod
from pathlib import Path
from typing import Any

import ipywidgets as widgets

from rolab.panels import Panel, Picture
from rolab.panels.controls import Clicks, Counter, Several
from rolab.plots.theme import INK

MOST_SETTINGS = 600  # past this, sliders lose steps
DRAWS = 3  # of a redraw button


@dataclass(frozen=True)
class Offer:
    """What the page offers in place of one control."""

    control: Any
    values: list[Any]
    names: Mapping[str, Any] = field(
        default_factory=dict
    )  # of the values, if the author gives them

    @classmethod
    def of(cls, control: Any, values: Iterable[Any] | None = None) -> "Offer":
        """The given values, or else all that can be listed. The opening one is always there."""
        now = control.value
        if isinstance(values, Mapping):
            return cls(control, list(values.values()), values)
        if values is not None:
            values = list(values)
        elif isinstance(control, Counter):
            values = [now + presses for presses in range(DRAWS)]
        elif isinstance(control, widgets.Checkbox):
            values = [False, True]
        elif isinstance(control, widgets.Dropdown | widgets.SelectionSlider):
            values = list(control._options_values)
        elif hasattr(control, "min"):
            step = getattr(control, "step", 1)
            count = round((control.max - control.min) / step) + 1
            values = [round(control.min + n * step, 9) for n in range(count)]
        offer = cls(control, values or [])
        if now in offer.values:
            return offer
        every = [now, *offer.values]
        return cls(control, sorted(every) if offer.kind == "slider" else every)

    @property
    def kind(self) -> str:
        if isinstance(self.control, Counter | widgets.Checkbox):
            return "button" if isinstance(self.control, Counter) else "box"
        if isinstance(self.control, Several):
            return "ticks"
        slides = hasattr(self.control, "min") or isinstance(self.control, widgets.SelectionSlider)
        return "slider" if slides else "menu"

    @property
    def start(self) -> int:
        return self.values.index(self.control.value)

    @property
    def lacks(self) -> str:
        """What only the live control can do, in words."""
        if isinstance(self.control, Clicks):
            return "clicking on the plot"
        return f"“{self.control.description.rstrip(':')}”" if len(self.values) == 1 else ""

    def thinned(self) -> "Offer":
        """Every other step, with both ends and the opening one."""
        kept = {0, *range(self.start % 2, len(self.values), 2), len(self.values) - 1}
        return replace(self, values=[self.values[i] for i in sorted(kept)])

    def text(self, value: Any) -> str:
        control = self.control
        if self.names:
            return next(name for name, each in self.names.items() if each == value)
        if hasattr(control, "_options_labels"):
            return control._options_labels[control._options_values.index(value)]
        if isinstance(value, tuple):  # some ticked boxes
            return ", ".join(map(str, value))
        return format(value, getattr(control, "readout_format", ""))

    def described(self) -> dict[str, Any]:
        look: dict[str, Any] = {
            "label": "Clicks" if isinstance(self.control, Clicks) else self.control.description,
            "kind": self.kind,
            "start": self.start,
        }
        texts = [*map(self.text, self.values)]
        plays = getattr(self.control, "interval", 0)
        if self.kind == "ticks":
            look["options"] = [*map(str, self.control.options)]
            look["sets"] = [
                [each in value for each in self.control.options] for value in self.values
            ]
        return look | {"texts": texts, "interval": plays}


def offers(panel: Panel) -> dict[str, Offer]:
    """Each control's steps. Those that the author has chosen stay as they are."""
    controls, chosen = panel.controls, panel.recorded
    for name in panel.picture.highest:  # it may end further on, at another setting
        controls[name].max = max(controls[name].max, panel._declared_ends[name])
    every = {name: Offer.of(control, chosen.get(name)) for name, control in controls.items()}
    sliders = [name for name in every if every[name].kind == "slider" and name not in chosen]
    while sliders and prod(len(offer.values) for offer in every.values()) > MOST_SETTINGS:
        longest = max(sliders, key=lambda name: len(every[name].values))
        if len(every[longest].values) <= 5:
            break
        every[longest] = every[longest].thinned()
    return every


class Recording:
    """Whatever two pictures have in common is stored once, in `parts`."""

    def __init__(self, offered: Mapping[str, Offer]) -> None:
        self.offered = offered
        self.parts: dict[str, int] = {}
        self._ending: set[str] = set()  # the sliders whose end varies

    def pictures(self, draw: Callable[..., Picture]) -> list[Any]:
        """One for each setting; the last control changes fastest. None past a slider's end."""
        # A picture serves every step of the controls that do not apply to it.
        drawn: dict[tuple[str, ...], dict[tuple, Any]] = {}
        found = []
        for places in product(*(range(len(offer.values)) for offer in self.offered.values())):
            at = dict(zip(self.offered, places, strict=True))
            for unused, known in drawn.items():
                if _without(at, unused) in known:
                    break
            else:
                values = {name: self.offered[name].values[place] for name, place in at.items()}
                picture = _drawn(draw, values)
                unused = tuple(picture.disabled)
                drawn.setdefault(unused, {})[_without(at, unused)] = self._data(picture, values)
            found.append(drawn[unused][_without(at, unused)])
        return found

    def _data(self, picture: Picture, values: Mapping[str, Any]) -> Any:
        self._ending |= picture.highest.keys()
        if any(values[name] > end for name, end in picture.highest.items()):
            return None
        figure = json.loads(picture.figure.to_json(validate=False)) if picture.figure else {}
        ends = [
            sum(value <= picture.highest[name] for value in offer.values)
            if name in picture.highest
            else len(offer.values)
            for name, offer in self.offered.items()
        ]
        shown = {"traces": figure.get("data", []), "frame": figure.get("layout")}
        disabled = [name in picture.disabled for name in self.offered]
        return self._shared(
            shown
            | {"words": replace(picture, prompt="").words, "disabled": disabled, "steps": ends}
        )

    def _shared(self, part: Any) -> Any:
        """What stands for `part`. The view redraws less if it gets the very traces that it has."""
        if not isinstance(part, dict | list | str) or len(_json(part)) < 100:
            return part
        if isinstance(part, dict):
            part = {key: self._shared(item) for key, item in part.items()}
        elif isinstance(part[0], dict):
            part = [*map(self._shared, part)]
        return {"#": self.parts.setdefault(_json(part), len(self.parts))}

    def script(self, **contents: Any) -> str:
        """A page may load a script even from a file."""
        controls = [
            offer.described() | {"name": name, "ends": name in self._ending}
            for name, offer in self.offered.items()
        ]
        head = _json(contents | {"controls": controls, "ink": INK})
        text = f'{head[:-1]},"parts":[{",".join(self.parts)}]}}'.encode()
        zipped = base64.b64encode(gzip.compress(text, mtime=0)).decode()
        return f'document.currentScript.recording = "{zipped}";\n'


def _drawn(draw: Callable[..., Picture], values: dict[str, Any]) -> Picture:
    """As in a notebook, a setting that is refused says why."""
    try:
        return draw(**values)
    except ValueError as refusal:
        return Picture(caption=str(refusal))


def _without(places: dict[str, int], names: tuple[str, ...]) -> tuple[int, ...]:
    return tuple(place for name, place in places.items() if name not in names)


def _json(part: Any) -> str:
    return json.dumps(part, separators=(",", ":"))


def record(panel: Panel, folder: Path) -> dict[str, Any]:
    """Write its recording. Returns what keeps its place, until the page loads that."""
    every = offers(panel)
    recording = Recording({name: each for name, each in every.items() if len(each.values) > 1})
    opening = panel.picture
    start = panel.values
    if panel.replay:
        values = {name: offer.values for name, offer in recording.offered.items()}
        script = (
            f"{recording.script(values=values)}document.currentScript.replay = {panel.replay()}"
        )
    else:
        work = panel.work
        pictures = recording.pictures(lambda **values: panel._draw(**start | values))
        results = work and recording.pictures(
            lambda **values: work(lambda *_, **__: None, **start | values)
        )
        script = recording.script(pictures=pictures, results=results, work=panel._work_label)
    file = f"{hashlib.sha256(script.encode()).hexdigest()[:16]}.js"
    (folder / file).write_text(script, encoding="utf-8")
    return {
        "kind": "panel",
        "name": panel.title,
        "caption": opening.caption,
        "height": 0 if opening.figure is None else opening.figure.layout.height or 400,
        "file": f"{folder.name}/{file}",
        "lacks": [offer.lacks for offer in every.values() if offer.lacks],
    }
