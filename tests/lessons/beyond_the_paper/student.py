# ruff: noqa: F821 (these are cells, and the lesson has set the other names)


# %%
def median_interval(gains, wins_needed):
    up = sorted(gains)
    return (up[len(up) - wins_needed], up[wins_needed - 1])


# %%
def covariance(X):
    n, d = X.shape
    mu = X.mean(axis=0)
    result = np.zeros((d, d))
    for j in range(d):
        for k in range(d):
            result[j, k] = np.sum((X[:, j] - mu[j]) * (X[:, k] - mu[k])) / n
    return result


# %%
p = stats.sign_test(scores["LDA"], scores["Single"]).p_value
claim = {
    "better": "LDA",
    "worse": "Single",
    "tests": 2,
    "median_gain": round((scores["LDA"] - scores["Single"]).median(), 1),
    "adjusted_p": 2 * p,
    "shown": 2 * p <= 0.05,
}
