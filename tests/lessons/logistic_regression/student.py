# ruff: noqa: F821 (these are cells, and the lesson has set the other names)


# %%
def sigmoid(z):
    """From an array of log-odds, an array of probabilities."""
    odds = np.exp(z)
    return odds / (odds + 1)


# %%
def mean_log_loss(y, p):
    """One number. For each row, y has its label (0 or 1), and p has its probability of a 1."""
    total = 0
    for i in range(len(y)):
        if y[i] == 1:
            total -= np.log(p[i])
        else:
            total -= np.log(1 - p[i])
    return total / len(y)


# %%
def log_loss_gradient(X, y, p):
    """An array with the slope for each coefficient: one for each column of X.
    y and p are as in Exercise 2. Leave the intercept out."""
    slopes = np.zeros(X.shape[1])
    for j in range(X.shape[1]):
        slopes[j] = np.sum((p - y) * X[:, j]) / len(y)
    return slopes


# %%
class MyLogisticRegression(ClassifierMixin, BaseEstimator):
    def __init__(self, penalty=0.01, learning_rate=0.5, n_steps=1000):
        self.penalty = penalty
        self.learning_rate = learning_rate
        self.n_steps = n_steps

    def fit(self, X, y):
        self.classes_ = np.unique(y)
        y = np.where(y == self.classes_[1], 1, 0)
        self.intercept_ = 0.0
        self.coef_ = np.zeros(X.shape[1])
        eta = self.learning_rate
        for _ in range(self.n_steps):
            p = self.predict_proba(X)[:, 1]
            self.intercept_ = self.intercept_ + eta * (y.mean() - p.mean())
            shrunk = (1 - eta * self.penalty) * self.coef_
            self.coef_ = shrunk - eta * log_loss_gradient(X, y, p)
        return self

    def predict_proba(self, X):
        """The probabilities, as (rows, classes)."""
        z = np.dot(X, self.coef_) + self.intercept_
        return np.array([sigmoid(-z), sigmoid(z)]).T

    def predict(self, X):
        return self.classes_[self.predict_proba(X).argmax(axis=1)]
