import numpy as np
from scipy.stats import binom
from sklearn.metrics import f1_score, precision_score, recall_score, roc_auc_score, roc_curve
from statsmodels.stats.proportion import proportion_confint

import rolab
from tests.lessons.measures import decimals, percents

GIVEN = "0.5 1.96 60 70 80 93 95 99 100"


def claims(run):
    yield "stratified. Here are", len(rolab.load("iris").y)
    yield "these four models trains on", 100 * 3 / 4, 100 / 4
    clean, noisy = percents(run, "Training error"), percents(run, "Training error", junk=1000)
    in_order = percents(run, "Training error", n_folds=3, dealing="in file order")
    yield "</summary> With", 1000, noisy[0], clean[1], noisy[1], in_order[1]

    sick = rolab.load("sick").y == "sick"
    yield "the blood measurements of", len(sick)
    yield "patients. Only", 100 * sick.mean()
    yield from _made_up_patients()

    steps = next(p for p in run.panels if "at" in p.controls).controls["at"]._options_values
    seen = {at: percents(run, "Two kinds", at=at) for at in steps}
    screening = max(at for at in seen if seen[at][2] >= 90)
    yield "A threshold of", screening, seen[screening][2], seen[screening][1]
    yield "so it stays at", decimals(run, "Two kinds")[-1]

    yield from _standard_errors()
    yield "it runs from", *(100 * end for end in proportion_confint(45, 50, method="wilson"))
    simple, wilson = (
        percents(run, "A hundred", truth=0.98, n=25, formula=f)[-1] for f in ("Wald's", "Wilson's")
    )
    yield "In the long run only", simple, wilson
    yield "| share right |", 60, 10, 6, 100 * 6 / 10, 99, 20, 16, 100 * 16 / 20
    yield "On `sonar` it claims", *percents(run, "Calibration", name="sonar")
    yield "on `vote` it claims", *percents(run, "Calibration", method="Logistic")


def _made_up_patients():
    counts = [8, 2, 12, 78]
    yield "| called well |", *counts
    truth, called = np.repeat([[1, 1, 0, 0], [1, 0, 1, 0]], counts, axis=1)
    yield "(TN) | The accuracy is", 100 * np.mean(truth == called)
    yield "commonest class. Here it is", 100 * np.mean(truth == 0)
    yield "first column. Of the", called.sum(), 8, 100 * precision_score(truth, called)
    yield "first row. Of the", truth.sum(), 8, 100 * recall_score(truth, called)
    for name, said in {"our classifier": called, "call everyone sick": np.ones(100)}.items():
        precision, recall, f1 = (
            100 * f(truth, said) for f in (precision_score, recall_score, f1_score)
        )
        yield f"| {name} |", precision, recall, (precision + recall) / 2, f1
    yield "our 8 true positives by", called.sum(), truth.sum()
    f1 = f1_score(truth, called)
    yield "the mean of those totals:", 8, 8 / f1, 100 * f1
    yield "rule's F1 would be", 100 * f1_score([0, 1], [1, 1])

    is_sick, given = [1, 0, 1, 0, 0], [0.9, 0.7, 0.6, 0.3, 0.1]
    yield "| P(sick) |", *given
    across, up, thresholds = (each[2] for each in roc_curve(is_sick, given))
    yield "At a threshold of", thresholds, 3 * across, 3, 2 * up, 2
    [wrong_way] = [(w, s) for w in (0.7, 0.3, 0.1) for s in (0.9, 0.6) if w > s]
    yield "and a well patient. The well", *wrong_way
    yield "right order. Here it is", 6 * roc_auc_score(is_sick, given), 6


def _standard_errors():
    yield "from the mean, so the variance is", 1, 1 / np.var([0, 1])
    yield "(¼ + 0 + 0 + ¼)/4 =", 1, 1 / np.var([0, 0.5, 0.5, 1])
    yield "want to know $p$. Say that", 45, 50, 100 * 45 / 50
    for truth in (80, 70):
        spread = binom.std(50, truth / 100)
        yield f"{truth}%? Then the SE is", 100 * spread / 50, (45 - 50 * truth / 100) / spread
