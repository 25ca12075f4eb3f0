"""Step any panel's controls through all of their values, knowing nothing about the panel."""

import contextlib
import io
import random
import re
from collections import Counter

import ipywidgets as widgets
import numpy as np

from lessons.words.filters import messages
from rolab.panels import controls

NUMBER = re.compile(r"\d+(?:\.\d+)?")
STACKED = ("stack", "relative")


LONG_MESSAGE = messages()[0].text.head(5)
TABLES = [b"x,y\n1,a\n%d,b\n" % n for n in (2, 3)]
# What to try, by label, in the controls that list no steps or whose steps depend on a file.
SAMPLES = {
    "Message": lambda box: ["", box.value, "zzz " + " ".join(LONG_MESSAGE)],
    "Upload a file": lambda _: [({"name": "a.csv", "size": 12, "content": t},) for t in TABLES],
    "header": lambda _: ["", "2"],
    "separator": lambda _: ["", ";"],
    "encoding": lambda _: ["", "cp1250"],
    "sheet": lambda _: ["", "iris"],
    "missing": lambda _: ["", "0"],
    **dict.fromkeys(["Look at", "Groups", "Time"], lambda menu: menu._options_values[:2]),
}


def steps(control):
    if control.description in SAMPLES:
        return list(SAMPLES[control.description](control))
    if isinstance(control, controls.Counter):
        return [control.value + presses for presses in range(4)]
    if isinstance(control, controls.Several):
        return [control.options[:n] for n in range(1, len(control.options) + 1)]
    if isinstance(control, widgets.Checkbox | widgets.ToggleButton):
        return [False, True]
    if hasattr(control, "options"):
        return list(control._options_values)
    step = getattr(control, "step", 1)
    return [control.min + n * step for n in range(round((control.max - control.min) / step) + 1)]


def click_steps(panel, control):
    """No clicks, and then one more at a time, spread over the plot."""
    (left, right), (bottom, top) = panel.figure.layout.xaxis.range, panel.figure.layout.yaxis.range
    shares = [(i + 1) / (control.keep + 1) for i in range(control.keep)]
    clicks = tuple((left + s * (right - left), bottom + s**2 * (top - bottom)) for s in shares)
    return [clicks[:n] for n in range(control.keep + 1)]


def values_to_try(panel, name):
    control = panel.controls[name]
    return click_steps(panel, control) if isinstance(control, controls.Clicks) else steps(control)


def looks(panel):
    """A caption alone is no change of picture, unless the picture waits for a button."""
    feed = panel._view.feed
    return repr((feed.traces, feed.frame, panel.picture.html)), panel.work and panel.picture.caption


def _numbers(values):
    if isinstance(values, dict):
        return np.frombuffer(values["bdata"], values["dtype"]).astype(float)
    return np.array([np.nan if isinstance(v, str | None) else v for v in values], dtype=float)


def outside_the_axes(traces, layout):
    """The axes whose fixed range cuts off a point, an error bar or a stack of bars."""
    found, stacks = set(), Counter()
    for trace, letter in ((t, letter) for t in traces for letter in "xy" if letter in t):
        name = f"{letter}axis{trace.get(f'{letter}axis', letter)[1:]}"
        axis, values = layout.get(name, {}), _numbers(trace[letter])
        if trace["type"] == "bar" and letter == "y" and layout.get("barmode") in STACKED:
            for place, height in enumerate(values.copy()):
                stacks[name, place, height > 0] += height
                values[place] = stacks[name, place, height > 0]
        if bars := trace.get(f"error_{letter}"):
            up, down = _numbers(bars["array"]), _numbers(bars.get("arrayminus", bars["array"]))
            values = np.r_[values + up, values - down]
        if "range" in axis:
            low, high = np.sort(_numbers(axis["range"]))
            values = np.log10(values) if axis.get("type") == "log" else values
            found |= {f"{name} at {v:.3g}" for v in values if v < low - 1e-6 or v > high + 1e-6}
    return sorted(found)


def assert_sound(panel):
    where, feed = f"{panel.title} {panel.values}", panel._view.feed
    assert not panel.error, f"{where}: {panel.error}"
    cut_off = outside_the_axes(feed.traces, feed.frame)
    assert not cut_off, f"{where}: data falls outside {cut_off[:3]}"
    words = panel.picture.caption + panel.picture.html
    assert not re.search(r"[-−]0\.0+(?![\d])|\bnan\b", words), f"{where}: {words}"


def enable(panel, name, start):
    """Find a setting of one other control under which this one applies."""
    for other in panel.controls:
        for value in values_to_try(panel, other):
            if not panel.controls[name].disabled:
                return
            panel.set(**{**start, other: value})
    assert not panel.controls[name].disabled, f"{panel.title}: nothing enables {name!r}"


def assert_code_gives_the_result(panel, namespace):
    """Every number that the shown code prints is on show, and it changes none of the names."""
    printed, picture, after = io.StringIO(), panel.picture, dict(namespace)
    with contextlib.redirect_stdout(printed):
        exec(panel._view.feed.words["code"], after)
    changed = {
        name for name in after if name not in namespace or after[name] is not namespace[name]
    }
    assert changed <= {"panel_code", "__builtins__", "__warningregistry__"}, (
        f"{panel.title}: its code sets {changed}"
    )
    texts = [a.text for a in panel.figure.layout.annotations] if panel.figure is not None else []
    on_show = NUMBER.findall(" ".join([picture.caption, picture.html, *texts]))
    assert printed.getvalue().strip(), f"{panel.title}: its code prints nothing"
    missing = set(NUMBER.findall(printed.getvalue())) - set(on_show)
    assert not missing, (
        f"{panel.title} {panel.values}: code prints {missing}; see {picture.caption}"
    )


def assert_every_step_shows(panel, name):
    before = None
    for value in values_to_try(panel, name):
        panel.controls[name].value = value
        assert_sound(panel)
        assert looks(panel) != before, f"{panel.title}: {name!r} does not change it at {value!r}"
        before = looks(panel)


def assert_sound_at_random_settings(panel, settings):
    rng = random.Random(0)
    for _ in range(settings):
        for name, control in panel.controls.items():
            if not (control.disabled or control.description in SAMPLES):
                panel.set(**{name: rng.choice(values_to_try(panel, name))})
                assert_sound(panel)


def assert_every_control_works(panel, namespace, *, random_settings=3):
    start = panel.values
    assert_sound(panel)
    assert panel.figure is not None or panel.picture.html, f"{panel.title} starts blank"
    for name in panel.controls:
        enable(panel, name, start)
        assert_every_step_shows(panel, name)
        if not panel.work:
            assert_code_gives_the_result(panel, namespace)
        panel.set(**start)
    assert_sound_at_random_settings(panel, random_settings)
    panel.set(**start)
    if panel.work:
        before = looks(panel)
        panel.run()
        assert_sound(panel)
        assert looks(panel)[0] != before[0], f"{panel.title}: its button changes nothing"
    if panel.controls or panel.work:
        assert_code_gives_the_result(panel, namespace)
