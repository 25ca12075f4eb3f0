# ruff: noqa: F821 (these are cells, and the lesson has set the other names)


# %%
ALPHA = 0.05


def false_alarm_rate(experiment, test, trials, rng):
    alarms = 0
    for _ in range(trials):
        truth, a, b = experiment(rng)
        if test(truth, a, b) <= ALPHA:
            alarms += 1
    rate = alarms / trials
    return rate, math.sqrt(rate * (1 - rate) / trials)


# %%
def spread(numbers):
    middle = sum(numbers) / len(numbers)
    total = 0
    for number in numbers:
        total += (number - middle) ** 2
    return total / (len(numbers) - 1)


def ordinary_t(leads):
    J = len(leads)
    return sum(leads) / J / math.sqrt(spread(leads) / J)


# %%
def corrected_error(leads, n_folds):
    shrinks = spread(leads) / len(leads)
    floor = spread(leads) / (n_folds - 1)
    return math.sqrt(shrinks + floor)


# %%
def my_corrected_t_test(leads, n_folds):
    t = leads.mean() / corrected_error(leads, n_folds)
    below = t_distribution.cdf(t, df=len(leads) - 1)
    return 2 * min(below, 1 - below)
