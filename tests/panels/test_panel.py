import threading

import numpy as np
import pytest

from rolab.panels import Panel, Picture, controls
from rolab.panels._view import Library, pack
from rolab.plots.theme import figure
from tests.panels.driving import assert_every_control_works


def bar(height):
    return figure([{"type": "bar", "y": np.array([height, np.nan])}])


def draw(n, k):
    if n == 3:
        raise ValueError("Three is unlucky.")
    return Picture(bar(n + k), f"<{n + k}>", f"print({n} + {k})", disabled=["k"] * (n == 0))


def make(draw=draw):
    knobs = {"n": controls.slider("n", 0, 5, 0), "k": controls.steps("k", [10, 20], 10)}
    return Panel("Sum", draw, knobs)


def test_a_panel_draws_at_once_and_two_copies_share_nothing():
    first, second = make(), make()
    first.controls["n"].value = 2
    assert (repr(first), repr(second)) == ("[Sum] <12>", "[Sum] <10>")
    assert second.controls["k"].disabled and not first.controls["k"].disabled


def test_an_error_keeps_the_last_picture_frees_the_controls_and_then_clears():
    panel = make()
    panel.set(n=3)
    assert (panel.error, panel.picture.caption) == ("Three is unlucky.", "<10>")
    assert not panel.controls["k"].disabled
    panel.set(n=4)
    assert (panel.error, panel.picture.caption) == ("", "<14>")


def test_setting_several_controls_draws_once_and_an_unknown_one_is_named():
    calls = []
    panel = make(lambda n, k: calls.append((n, k)) or Picture())
    panel.set(n=1, k=20)
    assert calls == [(0, 10), (1, 20)]
    with pytest.raises(ValueError, match="'m'"):
        panel.set(m=1)
    with pytest.raises(ValueError, match="'k' does not offer 15"):
        panel.set(k=15)


def test_arrays_travel_as_bytes_and_plotly_js_is_sent_once():
    sent = pack(bar(7))["data"][0]["y"]
    assert np.frombuffer(sent["bdata"], sent["dtype"])[0] == 7
    make()
    library = Library._sent
    make()
    assert Library._sent is library
    library.close()
    make()
    assert Library._sent is not library


def test_cancel_ends_the_work_at_its_next_report_and_it_can_run_again():
    started, go_on = threading.Event(), threading.Event()

    def work(report, n):
        report(0.5, Picture(caption="half"))
        started.set()
        go_on.wait(30)
        report(0.9)
        return Picture(caption=f"all of {n}")

    panel = Panel("Long", lambda n: Picture(), {"n": controls.slider("n", 0, 5, 2)}, work=work)
    panel.run(wait=False)
    thread = panel._thread
    assert started.wait(30) and panel.controls["n"].disabled
    panel.cancel()
    go_on.set()
    thread.join()
    assert panel.picture.caption == "half" and not panel.controls["n"].disabled
    panel.run()
    assert panel.picture.caption == "all of 2"


def test_an_error_in_long_work_shows_in_the_panel():
    panel = Panel("Long", Picture, work=lambda report: 1 / 0)
    panel.run()
    assert "ZeroDivisionError" in panel.error and not panel.running


def test_clicks_keep_the_latest_and_the_button_forgets_them():
    panel = Panel("", lambda at: Picture(caption=str(at)), {"at": controls.Clicks(keep=2)})
    for x in (1, 2, 3):
        panel.click(x, 0.123456)
    assert panel.values == {"at": ((2, 0.1235), (3, 0.1235))}
    panel.controls["at"].click()
    assert panel.picture.caption == "()"


def test_clicks_that_come_in_sets_start_afresh():
    clicks = controls.Clicks(keep=2, afresh=True)
    for x, kept in [(1, [1]), (1, [1]), (2, [1, 2]), (3, [3]), (4, [3, 4])]:
        clicks.add(x, 0)
        assert [point[0] for point in clicks.value] == kept


def test_a_slider_ends_where_the_picture_says_and_goes_back_up_when_it_can():
    panel = make(lambda n, k: Picture(caption=f"{n}", highest={"n": 5 if k == 10 else 2}))
    for values, shown in [({"n": 4}, 4), ({"k": 20}, 2), ({"k": 10}, 4), ({"k": 20, "n": 1}, 1)]:
        panel.set(**values)
        assert (panel.values["n"], panel.picture.caption) == (shown, str(shown))
    assert panel.controls["n"].max == 2
    panel.set(n=3, k=10)
    assert panel.picture.caption == "3"


def test_tick_boxes_and_their_value_follow_each_other():
    several = controls.Several("Pick", "abc", "b")
    several.children[1].value = True
    assert several.value == ("a", "b")
    several.value = ("c",)
    assert [box.value for box in several.children[1:]] == [False, False, True]


@pytest.mark.parametrize(
    ("faulty", "complaint"),
    [
        (lambda n, k: Picture(bar(n), f"{n}", f"print({n})"), "'k' does not change"),
        (lambda n, k: Picture(bar(1 / (5 - n) + k), "1", "print(1)"), "ZeroDivisionError"),
        (lambda n, k: Picture(bar(n + k), "1", "print(2)"), "code prints"),
        (lambda n, k: Picture(bar(n + k), "1", "print(1)", ["k"]), "nothing enables"),
        (lambda n, k: Picture(bar(max(n, 1) + k), "1", "print(1)"), "not change it at 1"),
        (lambda n, k: Picture(bar(n + k).update_yaxes(range=[0, 14]), "1"), "outside"),
        (lambda n, k: Picture(bar(n + k), f"{-n / 100:.1f}"), "-0.0"),
    ],
)
def test_the_control_test_catches_a_faulty_panel(faulty, complaint):
    assert_every_control_works(make(lambda n, k: Picture(bar(n + k), "1", "print(1)")), {})
    with pytest.raises(AssertionError, match=complaint):
        assert_every_control_works(make(faulty), {})
