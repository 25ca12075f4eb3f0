from scipy.stats import binom, norm
from sklearn.metrics import roc_auc_score

WORKING = {
    "01b.1": lambda tp, fp, fn: [
        tp,
        tp + fp,
        tp / (tp + fp),
        tp,
        tp + fn,
        tp / (tp + fn),
        2 * tp / (2 * tp + fp + fn),
    ],
    "01b.2": lambda *s: [12 * (auc := roc_auc_score([1] * 3 + [0] * 4, s)), 3 * 4, auc],
    "01b.3": lambda seen, n, p: [
        2,
        2,
        2,
        p,
        se := 100 * binom.std(n, p / 100) / n,
        (seen - p) / se,
        norm.ppf(0.975),
    ],
}
