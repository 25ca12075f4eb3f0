import json
import subprocess
import sys
import time
from collections import Counter

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder
from sklearn.tree import ExtraTreeClassifier

import rolab
from rolab.experiments import study
from rolab.experiments.methods import as_learners
from rolab.experiments.runner import EncodedData
from rolab.experiments.study_upgrade import outdated

METHODS = {
    "S-Bagging": rolab.method("S-Bagging", n_estimators=3),
    "tree": ExtraTreeClassifier(),
    "own seed": rolab.Wagging(n_estimators=2, random_state=np.random.default_rng(0)),
}
SETS = ["iris", "labor"]


def run(methods=METHODS, datasets=SETS, **options):
    defaults = {"folds": 3, "repeats": 2, "n_jobs": 1, "progress": False}
    return rolab.run_study(methods, datasets, **defaults | options)


@pytest.fixture(scope="module")
def unbroken():
    return run()


@pytest.fixture
def folds_run(monkeypatch):
    calls, run_fold = [], study.run_fold
    monkeypatch.setattr(study, "run_fold", lambda *task: calls.append(task) or run_fold(*task))
    return calls


def stop_halfway(share):
    if share >= 0.5:
        raise KeyboardInterrupt


def test_repeat_r_is_cross_validation_with_seed_plus_r(unbroken):
    again = rolab.cross_predict(METHODS, "labor", folds=3, seed=2)
    correct = again.predictions.apply(again.truth.eq).groupby(again.fold).sum()
    ours = unbroken.query("dataset == 'labor' and repeat == 1")
    assert list(unbroken.columns) == ["dataset", "method", "repeat", "fold", "correct", "total"]
    assert ours.correct.tolist() == correct.T.to_numpy().ravel().tolist()
    assert ours.total.tolist() == [19] * 9


def test_a_result_does_not_depend_on_what_else_is_in_the_study(unbroken):
    alone = run({"tree": METHODS["tree"]}, ["labor"], repeats=1)
    among = unbroken.query("method == 'tree' and dataset == 'labor' and repeat == 0")
    assert_frame_equal(alone, among.reset_index(drop=True))


def test_two_workers_agree_with_one(unbroken):
    assert_frame_equal(run(n_jobs=2), unbroken)


@pytest.mark.slow
def test_dask_agrees_with_one_worker(unbroken):
    from distributed import LocalCluster

    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "threads_per_worker": 1}
    with LocalCluster(n_workers=2, **options) as cluster, cluster.get_client() as client:
        assert_frame_equal(run(scheduler=cluster.scheduler_address), unbroken)
        done = client.run(lambda dask_worker: dask_worker.state.executed_count)
    assert sum(done.values()) >= 12


@pytest.mark.slow
def test_a_killed_study_resumes_to_the_results_of_an_unbroken_one(tmp_path, folds_run):
    arguments = ["Single", "S-Bagging"], SETS
    program = (
        "import sys, time, rolab\n"
        f"rolab.run_study(*{arguments}, folds=3, repeats=2, n_jobs=1, out_dir=sys.argv[1],"
        " progress=lambda share: share >= 0.5 and time.sleep(300))"
    )
    journal = tmp_path / "folds.jsonl"
    with subprocess.Popen([sys.executable, "-c", program, tmp_path]) as process:
        try:
            while not (journal.exists() and journal.read_text().count("}}") == 6):
                assert process.poll() is None
                time.sleep(0.1)
            with pytest.raises(ValueError, match="in use by another run"):
                run(*arguments, out_dir=tmp_path)
        finally:
            process.kill()
    journal.write_bytes(journal.read_bytes()[:-9])  # as if the kill had come in mid-write
    resumed = run(*arguments, out_dir=tmp_path)
    assert len(folds_run) == 7
    assert_frame_equal(resumed, run(*arguments))
    assert_frame_equal(pd.read_csv(tmp_path / "results.csv"), resumed)


def test_ctrl_c_keeps_the_finished_folds(tmp_path, unbroken, folds_run):
    with pytest.raises(KeyboardInterrupt):
        run(out_dir=tmp_path, progress=stop_halfway)
    assert len(folds_run) == 6
    for _ in range(2):
        assert_frame_equal(run(out_dir=tmp_path), unbroken)
        assert sum("S-Bagging" in task[0] for task in folds_run) == 12  # replays have only the tree


def test_a_full_disk_is_named_and_the_study_resumes(tmp_path, unbroken):
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)

    def fill_the_disk(share):
        size = (tmp_path / "folds.jsonl").stat().st_size
        resource.setrlimit(resource.RLIMIT_FSIZE, (size + 20, limits[1]))

    try:
        with pytest.raises(ValueError, match="Cannot write.*Finished folds are kept"):
            run(out_dir=tmp_path, progress=fill_the_disk)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert_frame_equal(run(out_dir=tmp_path), unbroken)


def other_iris():
    data = rolab.load("iris")
    data.X.iloc[0, 0] += 0.1
    return data


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"seed": 2}, "seed was 1, not 2"),
        ({"folds": 4, "repeats": 1}, "folds was 3, not 4; repeats was 2, not 1"),
        ({"datasets": ["iris"]}, "datasets also included labor"),
        ({"datasets": [other_iris(), "labor"]}, "iris held other data"),
        ({"methods": {"tree": METHODS["tree"]}}, "methods also included S-Bagging, own seed"),
        (
            {"methods": METHODS | {"tree": ExtraTreeClassifier(max_depth=2)}},
            "tree was.*max_depth=2",
        ),
    ],
)
def test_a_folder_of_another_study_is_refused_and_left_alone(tmp_path, change, message):
    with pytest.raises(KeyboardInterrupt):
        run(out_dir=tmp_path, progress=stop_halfway)
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    with pytest.raises(ValueError, match=message):
        run(out_dir=tmp_path, **change)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("results.csv", "mine", "results.csv from something else"),
        ("study.json", "{", "damaged"),
        ("study.json", json.dumps({"format": 5}), "newer rolab"),
    ],
)
def test_files_that_are_not_ours_are_never_overwritten(tmp_path, name, text, message):
    (tmp_path / name).write_text(text)
    with pytest.raises(ValueError, match=message):
        run(out_dir=tmp_path)
    assert (tmp_path / name).read_text() == text


@pytest.mark.parametrize(
    ("start", "new_folds"),
    [
        ({"methods": {"S-Bagging": METHODS["S-Bagging"]}}, {("own seed", 12)}),
        ({"datasets": ["labor"]}, {("S-Bagging", 6), ("own seed", 6)}),
        ({"repeats": 1}, {("S-Bagging", 6), ("own seed", 6)}),
    ],
)
def test_a_study_grows_and_only_the_new_folds_run(tmp_path, unbroken, folds_run, start, new_folds):
    ours = {name: METHODS[name] for name in ("S-Bagging", "own seed")}
    run(**{"methods": ours} | start, out_dir=tmp_path)
    folds_run.clear()
    grown = run(ours, out_dir=tmp_path)
    assert set(Counter(name for task in folds_run for name in task[0]).items()) == new_folds
    assert_frame_equal(grown, unbroken.query("method != 'tree'").reset_index(drop=True))
    assert_frame_equal(pd.read_csv(tmp_path / "results.csv"), grown)
    assert_frame_equal(run(ours, out_dir=tmp_path, progress=pytest.fail), grown)


def test_other_dtypes_are_another_study_for_a_pipeline_only(tmp_path):
    X, y = pd.DataFrame({"word": list("ab") * 6}), [0, 1] * 6
    as_text, as_category = ([rolab.Dataset(table, y)] for table in (X, X.astype("category")))
    first = run(["NB"], as_text, out_dir=tmp_path / "ours")
    assert_frame_equal(run(["NB"], as_category, out_dir=tmp_path / "ours"), first)
    pipeline = {"mine": rolab.Bagging(make_pipeline(rolab.NaiveBayes()), n_estimators=1)}
    run(pipeline, as_text, out_dir=tmp_path / "mine")
    with pytest.raises(ValueError, match="other column names, dtypes"):
        run(pipeline, as_category, out_dir=tmp_path / "mine")


def ten_folds(name):
    return EncodedData.of(name).split(10)


class Subclass(rolab.NaiveBayes):
    def predict(self, X):
        return super().predict(X)


@pytest.mark.parametrize(
    ("method", "corrected_on"),
    [
        (rolab.method("S-Decorate", numeric="weka"), ""),
        (rolab.method("Stacking", numeric="weka"), ""),
        (KNeighborsClassifier(), "sonar"),  # its classes are not declared in sorted order
        (ExtraTreeClassifier(), "labor sonar"),
        (Subclass(), "iris labor sonar"),
        (make_pipeline(KNeighborsClassifier()), "iris labor sonar"),
        (rolab.Stacking({"a": rolab.Bagging(Subclass())}), "iris labor sonar"),
        (rolab.OracleEnsemble(rolab.Bagging()), "iris labor sonar"),
    ],
)
def test_which_results_of_format_1_are_run_again(method, corrected_on):
    sets = {name: EncodedData.of(name) for name in ("iris", "labor", "sonar")}
    assert outdated(1, as_learners({"it": method}), sets, ten_folds) == {
        (d, "it") for d in corrected_on.split()
    }


@pytest.mark.parametrize(
    ("method", "corrected_on"),
    [
        ("NB", "iris"),
        (rolab.Bagging(), "iris"),
        (rolab.Stacking(), "iris"),
        (rolab.method("S-Bagging", numeric="weka"), ""),
        (rolab.OracleEnsemble(ExtraTreeClassifier()), ""),
        ("Forest", ""),
        (
            rolab.Stacking({"a": ExtraTreeClassifier()}, final_estimator=rolab.Wagging()),
            "iris vote",
        ),
        (make_pipeline(OneHotEncoder(sparse_output=False), rolab.NaiveBayes()), "iris vote"),
    ],
)
def test_which_results_of_format_2_are_run_again(method, corrected_on):
    iris = rolab.load("iris")
    without_a_class = rolab.Dataset(iris.X[50:], iris.y[50:], "two")
    sets = {each.name: each for each in map(EncodedData.of, ["iris", "vote", without_a_class])}
    expected = {(name, "it") for name in [*corrected_on.split(), "two"]}
    assert outdated(2, as_learners({"it": method}), sets, ten_folds) == expected


@pytest.mark.parametrize(
    ("method", "corrected_on"),
    [
        ("NB", "ionosphere"),
        ("S-Rand. Subs. (50%)", "ionosphere"),
        (rolab.method("Stacking", numeric="weka"), ""),
        ("Forest", ""),
        ("Stacking", "ionosphere iris"),
        (rolab.Stacking(final_estimator=rolab.NaiveBayes()), "ionosphere iris vote"),
        (make_pipeline(OneHotEncoder(), rolab.NaiveBayes()), "ionosphere iris vote"),
    ],
)
def test_which_results_of_format_3_are_run_again(method, corrected_on):
    sets = {name: EncodedData.of(name) for name in ("ionosphere", "iris", "vote")}
    learners = as_learners({"it": method})
    assert outdated(3, learners, sets, ten_folds) == {(d, "it") for d in corrected_on.split()}
    assert outdated(4, learners, sets, ten_folds) == set()


def test_a_column_that_is_narrow_only_without_one_row_outdates_the_fold_that_holds_it_out():
    data = EncodedData.of(rolab.Dataset({"x": [0, 1] * 10 + [30]}, list("ab") * 10 + ["a"]))
    for fold in data.split(3):
        found = outdated(3, as_learners(["NB"]), {"mine": data}, lambda _, fold=fold: [fold])
        assert bool(found) == (20 in fold.test)


def test_a_name_that_looks_like_a_formula_is_inert_in_the_csv(tmp_path):
    results = run({"=1+1": "Single"}, ["iris"], out_dir=tmp_path)
    assert set(results.method) == {"=1+1"}
    assert set(pd.read_csv(tmp_path / "results.csv").method) == {"'=1+1"}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"repeats": 0}, "repeats must be"),
        ({"rerun": ["Tree"]}, "rerun must be one of 'S-Bagging', 'tree'"),
        ({"n_jobs": 0}, "number of jobs"),
        ({"folds": 100}, "labor has 57 rows"),
        ({"datasets": ["iris", "iris"]}, "Two data sets are called 'iris'"),
        ({"datasets": ["irsi"]}, "iris"),
    ],
)
def test_bad_input_is_named_before_anything_is_written(tmp_path, options, message):
    with pytest.raises(ValueError, match=message):
        run(out_dir=tmp_path / "out", **options)
    assert not (tmp_path / "out").exists()
