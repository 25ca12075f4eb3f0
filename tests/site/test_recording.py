import base64
import gzip
import json
from itertools import product

import pytest

from rolab.panels import Panel, Picture, controls
from rolab.site import recording
from rolab.site.recording import MOST_SETTINGS


@pytest.fixture
def record(tmp_path):
    """A panel's block, and its recording with the shared parts put back."""

    def record(panel):
        block = recording.record(panel, tmp_path)
        script = (tmp_path.parent / block["file"]).read_text()
        stored = json.loads(gzip.decompress(base64.b64decode(script.split('"')[1])))

        def whole(text):
            return json.loads(
                text,
                object_hook=lambda d: whole(json.dumps(stored["parts"][d["#"]])) if "#" in d else d,
            )

        return block, whole(json.dumps(stored))

    return record


def told(**values):
    return Picture(caption=" ".join(map(str, values.values())))


def captions(pictures):
    return [picture and picture["words"]["caption"] for picture in pictures]


def test_sliders_lose_steps_but_keep_their_ends_and_every_picture_is_its_settings(record):
    knobs = {"a": controls.slider("a", 0, 99, 7), "b": controls.slider("b", 1, 50, 50)}
    _, stored = record(Panel("", told, knobs | {"c": controls.choice("c", "xy")}))
    a, b, c = (control["texts"] for control in stored["controls"])
    assert {"0", "7", "99"} <= {*a} and {"1", "50"} <= {*b} and c == ["x", "y"]
    assert [control["texts"][control["start"]] for control in stored["controls"]] == [
        "7",
        "50",
        "x",
    ]
    assert captions(stored["pictures"]) == [" ".join(each) for each in product(a, b, c)]
    assert MOST_SETTINGS / 3 < len(stored["pictures"]) <= MOST_SETTINGS


def test_what_is_left_out_is_named(record):
    knobs = {
        "a": controls.slider("<a>", 0, 9, 3),
        "at": controls.Clicks(),
        "b": controls.slider("b", 0, 9, 3),
    }
    block, stored = record(Panel("<i>", told, knobs, recorded={"a": [], "b": [9, 1]}))
    assert captions(stored["pictures"]) == ["3 () 1", "3 () 3", "3 () 9"]
    assert block["lacks"] == ["“<a>”", "clicking on the plot"]
    assert record(Panel("", told, {"b": knobs["b"]}))[0]["lacks"] == []


def test_a_prompt_is_for_the_notebook_alone(record):
    panel = Panel("", lambda: Picture(caption="It is 3.", prompt="Now click."))
    block, stored = record(panel)
    assert panel.picture.words["caption"] == "It is 3.\nNow click."
    assert captions(stored["pictures"]) == [block["caption"]] == ["It is 3."]


def test_there_is_no_picture_past_a_sliders_end(record):
    def draw(most, n):
        return Picture(caption=f"{min(n, most)}", highest={"n": most})

    knobs = {"most": controls.choice("most", [3, 2]), "n": controls.slider("n", 1, 3, 1)}
    _, stored = record(Panel("", draw, knobs))
    assert captions(stored["pictures"]) == ["1", "2", "3", "1", "2", None]
    assert stored["pictures"][3]["steps"] == [2, 2]


def test_a_slider_is_recorded_to_its_furthest_end_and_a_refusal_is_a_caption(record):
    def draw(most, n):
        if most == 0:
            raise ValueError("Too few.")
        return Picture(caption=f"{n}", highest={"n": most})

    knobs = {"most": controls.choice("most", [1, 2, 0]), "n": controls.slider("n", 1, 2, 1)}
    _, stored = record(Panel("", draw, knobs))
    assert captions(stored["pictures"]) == ["1", None, "1", "2", "Too few.", "Too few."]


def test_long_work_is_stored_for_each_of_a_few_draws(record):
    def work(report, seed):
        report(0.5, Picture(caption="halfway"), note="busy")
        return Picture(caption=f"done {seed}")

    _, stored = record(Panel("", told, {"seed": controls.Counter("Again", 5)}, work=work))
    assert captions(stored["results"]) == ["done 5", "done 6", "done 7"]
