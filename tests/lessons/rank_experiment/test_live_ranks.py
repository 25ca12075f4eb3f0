import pytest

import rolab
from lessons.rank_experiment import live_ranks
from lessons.rank_experiment.live_ranks import FOLDER, Plan, live_run

TINY = Plan(("Single", "S-Ensemble"), 2)


def table_in(panel):
    return panel.figure.layout.yaxis.ticktext, [
        t.text for t in panel.figure.data if t.type != "bar"
    ]


def test_a_live_run_gives_the_stored_table_for_its_seed(monkeypatch):
    monkeypatch.setattr(live_ranks, "PLANS", {"tiny": TINY})
    panel = live_run()
    panel.set(seed=2)
    stored = table_in(panel)
    assert "STORED" in panel.figure.layout.annotations[-1].text
    panel.run()
    assert "LIVE: 2 of 2" in panel.figure.layout.annotations[-1].text
    assert table_in(panel) == stored


def test_an_oracle_that_breaks_is_reported_in_the_panel():
    class Broken(rolab.LinearOracle):
        def side(self, points):
            return points[:, 99] > 0

    panel = live_run(Broken())
    panel.run()
    assert "99" in panel.error


def test_the_full_experiment_resumes_after_the_oracle_is_changed(monkeypatch, tmp_path):
    """On a shrunken experiment, in this process."""
    monkeypatch.chdir(tmp_path)
    shares = []

    def small_study(methods, datasets, *, progress, **options):
        def watched(share):
            shares.append(share)
            if len(shares) == 13:  # the student's ten folds, and three of the saved study's
                panel.cancel()
            progress(share)

        return rolab.run_study(methods, ["iris"], repeats=1, n_jobs=1, progress=watched, **options)

    monkeypatch.setattr(live_ranks, "run_study", small_study)
    monkeypatch.setattr(live_ranks, "METHODS", TINY.methods)
    for oracle in (rolab.LinearOracle(), rolab.SphericalOracle()):
        assert not (tmp_path / FOLDER / "report.html").exists()
        panel = live_run(oracle)
        panel.set(plan=live_ranks.FULL)
        panel.run()
        assert not panel.error
    assert shares[23:] == pytest.approx([0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1])
    assert "My-Ensemble" in panel.figure.layout.yaxis.ticktext
    assert (tmp_path / FOLDER / "report.html").exists()
