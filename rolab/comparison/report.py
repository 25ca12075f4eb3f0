"""What a comparison found: its tables, its verdict and its page."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from rolab import stats
from rolab.comparison import verdict
from rolab.comparison.alone import scores_alone
from rolab.comparison.figures import fold_accuracies, leader_margins
from rolab.comparison.pairs import beats_all, choices, trial_pairs
from rolab.comparison.scores import trial_scores
from rolab.comparison.trial import BASELINE, METRICS, Trial
from rolab.comparison.verdict import words_for
from rolab.datasets.dataset import Dataset
from rolab.datasets.summary import count
from rolab.reports.page import Page
from rolab.reports.saving import save_report

FILES = ("scores.csv", "pairs.csv", "predictions.csv", "folds.csv", "confusion.csv")
MOST_CLASSES_SHOWN = 30
UNTESTED = {"kappa": "kappa", "macro_f1": "macro F1", "roc_auc": "ROC AUC"}
UNTESTED |= {"log_loss": "log loss", "rmse": "RMSE"}


class Comparison:
    """What `compare` or `compare_predictions` found.

    winner       the recommended method's name, or None
    doubts       what withholds the winner, each with its remedy
    warnings     the doubts, and then stray codes
    metric       the score that is tested
    by_time      whether each fold was trained only on its past, so that nothing is tested
    scores       by method: the first run's scores and the means of all runs, with 95% intervals;
                 whether it is `ruled_out`, and what choosing it `could_cost` at most
    pairs        a row for each pair: its tests, and its winner if any
    verdict      the warnings, and the finding in words, with its limits
    predictions  each row's fold, true class and predicted classes, in the first run
    fold_scores  each fold's score by the metric, in every run
    """

    def __init__(
        self,
        data: Dataset,
        trial: Trial,
        design: str,
        doubts: Sequence[str] = (),
        cautions: Sequence[str] = (),
    ) -> None:
        self._data = data
        self._trial = trial
        self._mean = f"mean_{trial.metric}"
        self.metric = trial.metric
        self.by_time = trial.in_order
        self.doubts = list(doubts)
        self._withheld = verdict.why_withheld(trial, bool(doubts))
        self.warnings = [*doubts, *cautions]
        self.fold_scores = trial.fold_scores
        run = trial.run
        columns = [run.fold.rename("fold"), run.truth.rename("truth"), run.predictions]
        self.predictions = pd.concat(columns, axis=1).rename_axis("row")

        scores = trial_scores(trial)
        has_won = beats_all(trial, trial.leader)
        self.winner = trial.leader if has_won and not self._withheld else None
        self.pairs = trial_pairs(trial, self.winner)
        open_choices = choices(trial, self.pairs)
        open_choices.loc[BASELINE] = scores["beats_baseline"].any(), np.nan
        self.scores = scores.join(open_choices)

        self._findings = [f"{data.name}: {design}.", *verdict.summary(trial, self.scores)]
        if self._withheld:
            self.scores[["beats_baseline", "ruled_out"]] = False
            self.scores["could_cost"] = np.nan
            self.pairs["winner"] = None
            self._findings.append(self._withheld)
        else:
            self._findings += verdict.findings(trial, self.scores, self.pairs, self.winner)
        if not trial.is_test_set:
            self._findings += verdict.about_columns(scores_alone(data.X, trial), trial)
        self._limits = verdict.limits(trial)
        lines = [*(f"Warning: {x}" for x in self.warnings), *self._findings, "Limits:"]
        self.verdict = "\n".join([*lines, *(f"- {x}" for x in self._limits)])

    @property
    def _best_to_use(self) -> str | None:
        """The best that beat the baseline. A run by time cannot show that, so its score must do."""
        means = self._trial.means
        is_usable = self.scores["beats_baseline"]
        if self.by_time and not self.doubts:
            is_usable = means > means[BASELINE]
        return str(means[is_usable].round(12).idxmax()) if is_usable.any() else None

    def confusion(self, method: str) -> pd.DataFrame:
        """Counts of rows by true class (down) and predicted class (across), in the first run."""
        run = self._trial.run
        if method not in run.predictions:
            raise ValueError(f"{method!r} was not compared: choose from {[*run.predictions]}.")
        return stats.confusion_matrix(run.truth, run.predictions[method])

    def save(self, out_dir: str | Path) -> Path:
        """Write report.html and the CSVs behind it. Returns the report's path."""
        scores = self.scores.reset_index()
        pairs = self.pairs.copy()
        for table in (scores, pairs):
            table.insert(0, "dataset", self._data.name)
        matrices = {name: self.confusion(name) for name in self._trial.methods}
        cells = pd.concat({name: m.stack() for name, m in matrices.items()}, names=["method"])
        tables = (
            scores,
            pairs,
            self.predictions.reset_index(allow_duplicates=True),
            self.fold_scores.reset_index(allow_duplicates=True),
            cells.reset_index(name="rows"),
        )
        return save_report(out_dir, self._page(), dict(zip(FILES, tables, strict=True)))

    def __repr__(self) -> str:
        return f"{self.verdict}\n\n{self.table().to_string()}"

    def _repr_html_(self) -> str:
        page = self._summary()
        self._add_pairs(page)
        return page.fragment()

    def _summary(self) -> Page:
        page = Page(f"Which classifier for {self._data.name}?")
        for warning in self.warnings:
            page.warning(warning)
        page.verdict("\n".join(self._findings))
        page.heading("Limits")
        page.bullets(self._limits)
        page.heading("Scores")
        page.table(self.table(), index=True, caption="In brackets are 95% intervals.")
        page.table(
            self._with_intervals(UNTESTED, ".3f"),
            index=True,
            caption="These are not tested, and are from the first run. Higher is better, but for "
            "log loss and RMSE, which are errors of the probabilities."
            if self._trial.run.proba
            else "These are not tested. Higher is better.",
        )
        return page

    def table(self) -> pd.DataFrame:
        """The mean scores with their intervals, as text. The best method comes first."""
        metrics = sorted(METRICS, key=lambda metric: metric != self.metric)
        titles = {f"mean_{metric}": verdict.score_words(self._trial, metric) for metric in metrics}
        table = self._with_intervals(titles, ".1%")
        if not self._withheld:
            beats = self.scores["beats_baseline"].map({True: "yes", False: "no"})
            table.insert(1, "shown to beat the baseline", beats.mask(beats.index == BASELINE, ""))
        return table

    def _with_intervals(self, titles: dict[str, str], spec: str) -> pd.DataFrame:
        """The best method first."""
        scores = self.scores.sort_values(self._mean, ascending=False, kind="stable")
        text = f"{{:{spec}}} ({{:{spec}}} to {{:{spec}}})".format
        columns = {
            title: map(text, scores[score], scores[f"{score}_low"], scores[f"{score}_high"])
            for score, title in titles.items()
            if scores[score].notna().any()
        }
        return pd.DataFrame({title: list(cells) for title, cells in columns.items()}, scores.index)

    def folds_figure(self) -> go.Figure:
        """Each method's score on every fold."""
        metric = words_for(self.metric).capitalize()
        return fold_accuracies(self.fold_scores, self.scores[self._mean], metric)

    def _add_pairs(self, page: Page) -> None:
        trial = self._trial
        if self.pairs["low"].isna().all() or self._withheld:
            return
        page.heading("Pairwise tests")
        test = "McNemar's" if trial.is_test_set else "The disjoint-parts test's"
        page.figure(
            leader_margins(self.pairs, trial.leader, words_for(trial.metric)),
            caption=f"{test} 95% intervals. A winner's must all lie above 0.",
        )
        names = {"a": "a", "b": "b", "difference": "a − b", "low": "from", "high": "to"}
        names |= {"p_holm" if trial.is_test_set else "parts_p_holm": "p", "winner": "winner"}
        page.table(
            self.pairs[[*names]].rename(columns=names),
            formats={"a − b": "+.1%", "from": "+.1%", "to": "+.1%", "p": ".3g"},
            caption=f"The p-values are Holm's, for {count(len(self.pairs), 'pair')}. A pair needs "
            "that correction, unless one method beat all the others: that is a single claim.",
        )

    def _page(self) -> Page:
        page = self._summary()
        if self._trial.folds > 1:
            page.figure(self.folds_figure(), caption="All methods were tested on the same folds.")
        self._add_pairs(page)
        page.heading("How the table was read")
        page.markup(self._data._repr_html_())
        page.heading("Confusion matrices")
        if self._data.y.nunique() > MOST_CLASSES_SHOWN:
            page.paragraph("There are too many classes to show here: see confusion.csv.")
            return page
        page.paragraph("Rows by true class (down) and predicted class (across), in one run.")
        for name in self._trial.methods:
            page.heading(name, level=3)
            page.table(self.confusion(name), index=True)
        return page
