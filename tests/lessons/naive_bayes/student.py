# ruff: noqa: F821 (these are cells, and the lesson has set the other names)


# %%
def posterior(priors, likelihoods):
    scores = []
    for c in range(len(priors)):
        s = priors[c]
        for p in likelihoods[c]:
            s = s * p
        scores.append(s)
    total = sum(scores)
    return [s / total for s in scores]


# %%
LAMBDA = 1


def laplace(counts):
    n = sum(counts)
    V = len(counts)
    return np.array([(c + LAMBDA) / (n + V * LAMBDA) for c in counts])


# %%
def posterior_from_logs(log_scores):
    shifted = log_scores - max(log_scores)
    scores = np.exp(shifted)
    return scores / scores.sum()


# %%
TWO_PI = 2 * np.pi


def log_gauss(X, mu, var):
    return -0.5 * np.log(TWO_PI * var) - (X - mu) ** 2 / (2 * var)


def gaussian_log_density(X, means, variances):
    total = np.zeros(len(X))
    for j in range(X.shape[1]):
        total += log_gauss(X[:, j], means[j], variances[j])
    return total


# %%
def log_score_table(X, priors, means, variances):
    table = np.zeros((len(X), len(priors)))
    for k, prior in enumerate(priors):
        table[:, k] = gaussian_log_density(X, means[k], variances[k]) + np.log(prior)
    return table


# %%
class MyGaussianNB(ClassifierMixin, BaseEstimator):
    def fit(self, X, y):
        self.classes_ = np.unique(y)
        rows = [X[y == c] for c in self.classes_]
        self.prior_ = laplace([len(r) for r in rows])
        self.means_ = np.array([np.mean(r, axis=0) for r in rows])
        self.variances_ = np.array([np.std(r, axis=0) ** 2 for r in rows])
        return self

    def predict_proba(self, X):
        """The posteriors, as (rows, classes)."""
        return softmax(log_score_table(X, self.prior_, self.means_, self.variances_), axis=1)

    def predict(self, X):
        return self.classes_[self.predict_proba(X).argmax(axis=1)]


# %%
class MyNaiveBayes(MyGaussianNB):
    def fit(self, X, y, sample_weight=None):
        weights = np.ones(len(y)) if sample_weight is None else np.asarray(sample_weight)
        self.classes_ = np.unique(y)
        counts = []
        means = []
        variances = []
        floor = least_variance(X[weights > 0])
        for c in self.classes_:
            w = weights * (y == c)
            counts.append(w.sum())
            if w.sum() == 0:
                w = weights
            mu = np.average(X, axis=0, weights=w)
            var = np.average((X - mu) ** 2, axis=0, weights=w)
            var = np.maximum(var, floor)
            means.append(mu)
            variances.append(var)
        self.prior_ = laplace(counts)
        self.means_ = np.array(means)
        self.variances_ = np.array(variances)
        return self
