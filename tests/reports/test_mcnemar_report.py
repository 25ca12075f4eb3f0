import pandas as pd
import pytest

from rolab.experiments.mcnemar_studies import Results, stored_mcnemar
from rolab.experiments.paper2015 import DATASETS, METHODS
from rolab.reports import mcnemar
from rolab.reports.mcnemar import EXTRA_TABLES, FILES, reproduce_mcnemar


def replay(jobs):
    """Stands in for the runs, where a test is about the page alone."""
    names = [job.dataset for job in jobs]
    tables = (stored_mcnemar(table=name).assign(study="paper") for name in ("scores", "pairs"))
    return Results(*(table[table["dataset"].isin(names)] for table in tables))


@pytest.mark.slow
def test_the_study_runs_afresh_and_gives_the_stored_results(tmp_path):
    verdict = reproduce_mcnemar(tmp_path)
    assert "16 of their 16 kappas and RMSEs equal the paper's" in verdict
    assert {path.name for path in tmp_path.iterdir()} == {"report.html", *FILES}
    scores, pairs = (pd.read_csv(tmp_path / name) for name in FILES)
    assert [*scores][:5] == ["dataset", "method", "accuracy", "kappa", "rmse"]
    assert [*pairs][:7] == ["dataset", "a", "b", "only_a", "only_b", "z", "p_value"]
    assert [*zip(scores["dataset"], scores["method"], strict=True)] == [
        (dataset, method) for dataset in DATASETS for method in METHODS
    ]
    stored = stored_mcnemar(table="scores")[:16]
    assert scores["kappa"].to_numpy() == pytest.approx(stored["kappa"].to_numpy(), abs=1e-4)
    page = (tmp_path / "report.html").read_text("utf-8")
    for text in ("↑ 11.217", "← 3.902", "0.6665", "students (not rerun)"):
        assert text in page
    assert "Past the paper" not in page


def test_extras_add_the_stored_studies_and_say_that_they_are_stored(tmp_path, monkeypatch):
    monkeypatch.setattr(mcnemar, "run_jobs", replay)
    reproduce_mcnemar(tmp_path, extras=True)
    assert {path.name for path in tmp_path.glob("*.csv")} == {*FILES, *EXTRA_TABLES}
    assert "These results are stored" in (tmp_path / "report.html").read_text("utf-8")


def test_a_saved_result_is_refused_before_any_work(tmp_path, monkeypatch):
    monkeypatch.setattr(mcnemar, "run_jobs", lambda jobs: pytest.fail("work began"))
    (tmp_path / "pairs.csv").write_text("mine")
    with pytest.raises(ValueError, match="already holds"):
        reproduce_mcnemar(tmp_path)
