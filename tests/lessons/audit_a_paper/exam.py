from scipy.stats import binom
from statsmodels.stats.multitest import multipletests

WORKING = {
    "07b.1": lambda *p: multipletests(p, method="holm")[1],
    "07b.2": lambda k, n, alpha: [r := k / n, se := binom.std(n, r) / n, (r - alpha) / se],
}
