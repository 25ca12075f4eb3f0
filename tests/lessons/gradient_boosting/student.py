# ruff: noqa: F821 (these are cells, and the lesson has set the other names)


# %%
def boosting_round(tree, X, residuals, F, learning_rate):
    """Fit `tree` to the residuals. Return the rows' new F, after one step."""
    guesses = tree.fit(X, residuals).predict(X)
    return np.array([old + learning_rate * guess for old, guess in zip(F, guesses, strict=True)])


# %%
def best_round(losses, patience):
    """The round, counted from 1, whose model early stopping keeps."""
    lowest, kept, waited = float("inf"), None, 0
    for i in range(len(losses)):
        if losses[i] < lowest:
            lowest, kept, waited = losses[i], i + 1, 0
        else:
            waited += 1
            if waited >= patience:
                return kept
    return kept


# %%
def log_loss_residuals(y, F):
    """Each row's residual. `y` holds 0s and 1s, and `F` holds log-odds."""
    odds = np.exp(F)
    return np.where(y == 1, 1, -odds) / (1 + odds)


# %%
class MyGradientBoosting(BaseEstimator):
    def __init__(self, find_residuals, start=0.0, n_estimators=100, learning_rate=0.1, max_depth=3):
        self.find_residuals = find_residuals
        self.start = start
        self.n_estimators = n_estimators
        self.learning_rate = learning_rate
        self.max_depth = max_depth

    def fit(self, X, y):
        F = np.full(len(X), self.start, dtype=float)
        self.trees_ = []
        while len(self.trees_) < self.n_estimators:
            self.trees_.append(DecisionTreeRegressor(max_depth=self.max_depth, random_state=0))
            r = self.find_residuals(y, F)
            F = boosting_round(self.trees_[-1], X, r, F, self.learning_rate)
        return self

    def staged_predict(self, X):
        """F for the rows of X after each round, as an array of (rounds, rows)."""
        out = np.zeros((len(self.trees_), len(X)))
        F = self.start
        for i, tree in enumerate(self.trees_):
            F = F + self.learning_rate * tree.predict(X)
            out[i] = F
        return out

    def predict(self, X):
        return self.staged_predict(X)[-1]
