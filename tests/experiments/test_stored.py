import pytest

import rolab
from rolab.datasets.bundled import PAPER_2007
from rolab.experiments.methods import ENSEMBLES
from rolab.experiments.runner import EncodedData
from rolab.experiments.stored import table_methods
from rolab.experiments.study import run_fold


@pytest.mark.parametrize("table", [2, 3])
def test_the_stored_run_is_complete(table):
    results = rolab.stored_study(table)
    assert len(results.drop_duplicates(["dataset", "method", "repeat", "fold"])) == len(results)
    assert len(results) == 30 * 35 * 10 * 10
    rows = results.groupby(["dataset", "method", "repeat"]).total.sum()
    assert (rows == rolab.list_datasets().rows[rows.index.get_level_values(0)].to_numpy()).all()
    assert set(results.dataset) == set(PAPER_2007) and set(results.method) == set(rolab.METHODS)


@pytest.mark.parametrize("table", [2, 3])
@pytest.mark.parametrize(
    ("name", "repeat", "fold"),
    [("glass", 0, 0), ("credit-rating", 4, 7), ("vote", 6, 2), ("vowel-context", 9, 9)],
)
def test_a_sample_of_the_stored_run_is_what_the_code_gives_now(table, name, repeat, fold):
    """If a method was changed on purpose, rerun scripts/store_ranks.py."""
    methods, data = (
        table_methods(table, rolab.METHODS if table == 2 else ENSEMBLES),
        EncodedData.of(name),
    )
    fresh = run_fold(methods, data, data.split(10, 1 + repeat)[fold])
    stored = rolab.stored_study(table).query("dataset == @name & repeat == @repeat & fold == @fold")
    assert fresh.correct == stored.set_index("method").correct[list(methods)].to_dict()


def test_table_3_reuses_table_2_for_all_but_the_plain_ensembles():
    two, three = rolab.stored_study(2), rolab.stored_study(3)
    assert set(two.method[(two != three).any(axis=1)]) == set(ENSEMBLES)
