from itertools import combinations

import numpy as np
import pandas as pd
import plotly.graph_objects as go
import pytest

from rolab import stats
from rolab.experiments.paper2007 import paper_ranks
from rolab.plots.clouds import kappa_error
from rolab.plots.ranks import benefit_bars, critical_difference_diagram, ranks_against_paper


@pytest.mark.parametrize("n_methods, n_datasets", [(3, 10), (30, 35)])
def test_two_methods_share_a_bar_just_when_they_do_not_differ(n_methods, n_datasets):
    noise = np.random.default_rng(0).normal(size=(n_datasets, n_methods))
    scores = pd.DataFrame(noise + np.linspace(0, 2, n_methods)).add_prefix("m")
    drawn = go.Figure(critical_difference_diagram(scores).to_dict())  # checks the spelling
    bars = [trace.y for trace in drawn.data if trace.xaxis == "x2"]
    ranks = stats.average_ranks(scores)
    by_row = [ranks[label.removeprefix("<b>").split()[0]] for label in drawn.data[-1].text]
    gap = stats.critical_difference(n_methods, n_datasets)
    assert by_row[-1] - by_row[0] > gap
    for i, j in combinations(range(n_methods), 2):
        assert any(top <= i and j <= end for top, end in bars) == (by_row[j] - by_row[i] <= gap)


def test_each_benefit_bar_and_record_is_on_its_methods_row():
    drawn = benefit_bars(paper_ranks(2), paper=paper_ranks(3))
    row = drawn.layout.yaxis.ticktext.index("S-Bagging")
    (bars,) = drawn.select_traces({"type": "bar"})
    assert bars.x[row] == pytest.approx(20.19 - 11.23)
    texts = [trace.text[row] for trace in drawn.select_traces({"mode": "text"})]
    assert texts == ["11.23", "•31-0-4", "11.11", "•30-0-5"]


def test_the_methods_furthest_from_the_paper_are_named():
    drawn = ranks_against_paper(paper_ranks(3), paper_ranks(2))
    named = {note.text: (note.x, note.y) for note in drawn.layout.annotations}
    assert named["MultiBoost (W)"] == (14.33, 16.87)


def test_a_cloud_has_a_point_per_pair_and_its_mean():
    truth, *members = np.random.default_rng(0).integers(2, size=(6, 40))
    pairs = stats.pairwise_diversity(truth, members)
    cloud, mean = kappa_error({"<b>x</b>": pairs}).data
    assert (list(cloud.x), list(cloud.y)) == (list(pairs.kappa), list(pairs.error))
    assert mean.y[0] == pytest.approx(np.mean(np.array(members) != truth))
    assert mean.name == "&lt;b&gt;x&lt;/b&gt;"
