import numpy as np
from sklearn.metrics import f1_score
from statsmodels.stats.proportion import proportion_confint

import rolab
from lessons.honest_scores.exercises import precision_recall
from tests.lessons.measures import decimals, percents

GIVEN = "0.5 1.96 45 50 90 93 95 100"


def claims(run):
    yield "whole table. Here are", len(rolab.load("iris").y)
    clean, noisy = percents(run, "Training error"), percents(run, "Training error", junk=1000)
    in_order = percents(run, "Training error", n_folds=3, dealing="in file order")
    yield "</summary> With", 1000, noisy[0], clean[1], noisy[1], in_order[1]

    sick = rolab.load("sick").y == "sick"
    yield "the blood tests of", len(sick)
    yield "patients. Only", 100 * sick.mean()
    counts = [8, 2, 12, 78]
    yield "| called well |", *counts
    truth, called = np.repeat([[1, 1, 0, 0], [1, 0, 1, 0]], counts, axis=1).astype(bool)
    precision, recall = precision_recall(truth, called)
    yield "{TP + FP} =", 8, called.sum(), 100 * precision, 8, truth.sum(), 100 * recall
    yield "\\%$$ The accuracy is", 100 * np.mean(truth == called)
    yield "+ \\text{recall}} =", 100 * f1_score(truth, called)

    steps = next(p for p in run.panels if "at" in p.controls).controls["at"]._options_values
    seen = {at: percents(run, "Two kinds", at=at) for at in steps}
    screening = max(at for at in seen if seen[at][2] >= 90)
    yield "A threshold of", screening, seen[screening][2], seen[screening][1]
    yield "so it stays at", decimals(run, "Two kinds")[-1]

    yield "it runs from", *(100 * end for end in proportion_confint(45, 50, method="wilson"))
    simple, wilson = (
        percents(run, "A hundred", truth=0.98, n=25, formula=f)[-1] for f in ("Wald's", "Wilson's")
    )
    yield "In the long run only", simple, wilson
    yield "On `sonar` it claims", *percents(run, "Calibration", name="sonar")
    yield "on `vote` it claims", *percents(run, "Calibration", method="Logistic")
