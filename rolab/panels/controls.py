"""Controls for a Panel, each with its label shown whole. Any widget with a `value` will do too."""

from collections.abc import Iterable, Mapping
from typing import Any

import ipywidgets as widgets
import traitlets

__all__ = ["Clicks", "Counter", "Player", "Several", "choice", "slider", "steps", "toggle"]

_Options = Iterable[Any] | Mapping[str, Any]


def _labelled(label: str) -> dict[str, Any]:
    return {
        "description": label,
        "style": {"description_width": "initial"},
        "layout": {"width": "auto"},
    }


def _pairs(options: _Options) -> list[tuple[str, Any]]:
    return list(options.items()) if isinstance(options, Mapping) else [(str(o), o) for o in options]


def slider(
    label: str, low: float, high: float, value: float, *, step: float = 1, readout: str = ""
) -> widgets.ValueWidget:
    """A slider over whole numbers if `step` is an int. `readout` is a format, such as ".0%"."""
    kind, usual = (
        (widgets.IntSlider, "d") if isinstance(step, int) else (widgets.FloatSlider, ".2f")
    )
    return kind(
        value, min=low, max=high, step=step, readout_format=readout or usual, **_labelled(label)
    )


def steps(label: str, options: _Options, value: Any) -> widgets.SelectionSlider:
    """A slider over listed values, or over {text: value}."""
    return widgets.SelectionSlider(options=_pairs(options), value=value, **_labelled(label))


def choice(label: str, options: _Options, value: Any = None) -> widgets.Dropdown:
    """A menu of listed values, or of {text: value}. It starts on `value`, or on the first."""
    start = {} if value is None else {"value": value}
    return widgets.Dropdown(options=_pairs(options), **start, **_labelled(label))


def toggle(label: str, value: bool = False) -> widgets.Checkbox:
    return widgets.Checkbox(value, indent=False, **_labelled(label))


class Counter(widgets.Button):
    """A button whose value counts its presses: a seed for "draw another"."""

    value = traitlets.Int(0)

    def __init__(self, label: str, value: int = 0) -> None:
        super().__init__(description=label, value=value, layout={"width": "auto"})
        self.on_click(lambda _button: setattr(self, "value", self.value + 1))


class Clicks(widgets.Button):
    """Its value is the last `keep` clicks on the plot, each (x, y). The button forgets them.

    With `afresh`, the clicks come in sets: one more than `keep` is the first of a new set.
    """

    value = traitlets.Tuple()

    def __init__(
        self, label: str = "Forget my clicks", *, keep: int = 1, afresh: bool = False
    ) -> None:
        super().__init__(description=label, layout={"width": "auto"})
        self.keep, self.afresh = keep, afresh
        self.on_click(lambda _button: setattr(self, "value", ()))

    def add(self, x: float, y: float) -> None:
        point = (float(f"{x:.4g}"), float(f"{y:.4g}"))  # finer than a pixel, and short in the code
        starts_anew = self.afresh and (len(self.value) == self.keep or point in self.value)
        self.value = (point,) if starts_anew else (*self.value, point)[-self.keep :]


class Player(widgets.HBox):
    """A slider over whole numbers, with a play button that steps it every `interval` ms."""

    value, max = traitlets.Int(), traitlets.Int()
    disabled = traitlets.Bool(False)

    def __init__(self, label: str, low: int, high: int, value: int, *, interval: int = 600) -> None:
        self.description, self.min, self.interval = label, low, interval
        parts = [
            widgets.Play(value, min=low, max=high, interval=interval, show_repeat=False),
            slider(label, low, high, value),
        ]
        super().__init__(parts, value=value, max=high)
        # Linked in the page: a round trip through the kernel could drag a playing slider back.
        self._link = widgets.jslink((parts[0], "value"), (parts[1], "value"))
        traitlets.link((self, "value"), (parts[1], "value"))
        for part in parts:
            traitlets.dlink((self, "max"), (part, "max"))
            traitlets.dlink((self, "disabled"), (part, "disabled"))


class Several(widgets.Box):
    """A row of tick boxes. Its value is the tuple of the ticked options, in their listed order."""

    value = traitlets.Tuple()
    disabled = traitlets.Bool(False)

    def __init__(self, label: str, options: Iterable[Any], value: Iterable[Any]) -> None:
        self.description = label
        self.options = tuple(options)
        self._boxes = {option: toggle(str(option)) for option in self.options}
        layout = {"flex_flow": "row wrap", "width": "100%", "grid_gap": "0 12px"}
        super().__init__([widgets.Label(label), *self._boxes.values()], layout=layout)
        self._ticking = False
        for box in self._boxes.values():
            box.observe(self._read_boxes, "value")
            traitlets.dlink((self, "disabled"), (box, "disabled"))
        self.value = tuple(value)

    def _read_boxes(self, _change: Any) -> None:
        if not self._ticking:
            self.value = tuple(option for option, box in self._boxes.items() if box.value)

    @traitlets.observe("value")
    def _tick_boxes(self, _change: Any) -> None:
        self._ticking = True
        for option, box in self._boxes.items():
            box.value = option in self.value
        self._ticking = False
