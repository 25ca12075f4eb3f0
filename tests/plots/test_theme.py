import html

import plotly.graph_objects as go
from hypothesis import given, settings
from hypothesis import strategies as st

import rolab
from lessons._shared import regions
from rolab.plots import theme


@settings(derandomize=True, deadline=None, max_examples=50)
@given(st.text("<>&$%{};#b/lt3 é"))
def test_a_label_has_no_live_markup_and_decodes_to_what_was_typed(label):
    shown = theme.as_text(label)
    assert html.unescape(shown) == label and not set(shown) & set("<>$%")


def test_no_two_of_many_classes_look_alike():
    assert len({(theme.class_colour(c), theme.class_symbol(c)) for c in range(72)}) == 72


def test_an_unchecked_figure_passes_plotly_s_own_checks_and_can_be_edited_as_usual():
    second_class = (regions.GRID["x1"] > 0).to_numpy(dtype=float)
    traces = [regions.shading(second_class), regions.boundary(second_class, 1)]
    made = theme.figure([*traces, *regions.points(rolab.toy())], **regions.planes(["a", "b"]))
    checked = go.Figure(made.to_dict())
    assert [len(part) for part in (checked.data, checked.layout.images)] == [2, 1]
    assert len(checked.layout.shapes) == 3
    assert made.update_layout(title="mine").layout.title.text == "mine"
