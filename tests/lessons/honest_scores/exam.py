from scipy.stats import binom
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
    "01b.2": lambda *s: [6 * (auc := roc_auc_score([1, 1, 0, 0, 0], s)), 2 * 3, auc],
    "01b.3": lambda p, n: [p / 100, 1 - p / 100, n, binom.std(n, p / 100) / n, 4 * n],
}
