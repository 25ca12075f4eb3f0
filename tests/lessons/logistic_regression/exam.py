import numpy as np
from scipy.optimize import approx_fprime
from scipy.special import expit
from sklearn.metrics import log_loss


def one_row(a, b, x):
    p = expit(a + b * x)
    return [a + b * x, p, 1 - p, log_loss([0], [p], labels=[0, 1])]


def one_step(*given):
    x, y, rate = np.array(given[:3]), given[3:6], given[6]
    slopes = approx_fprime([0, 0], lambda ab: log_loss(y, expit(ab[0] + ab[1] * x)))
    return [expit(0), *slopes, *(-rate * slopes)]


WORKING = {"01d.1": one_row, "01d.2": one_step}
