# ruff: noqa: F821 (these are cells, and the lesson has set the other names)


# %%
def bootstrap_counts(n, rng):
    counts = [0] * n
    for row in rng.integers(n, size=n):
        counts[row] += 1
    return counts


# %%
def average(member_proba):
    total = member_proba[0]
    for p in member_proba[1:]:
        total += p
    return total / len(member_proba)


# %%
class MyBagging(ClassifierMixin, BaseEstimator):
    def __init__(self, estimator, n_estimators=25, random_state=None):
        self.estimator, self.n_estimators, self.random_state = estimator, n_estimators, random_state

    def fit(self, X, y):
        rng = np.random.default_rng(self.random_state)
        self.classes_ = np.unique(y)
        self.members_ = []
        for _ in range(self.n_estimators):
            counts = bootstrap_counts(len(y), rng)
            m = new_member(self.estimator, rng)
            m.fit(X, y, sample_weight=counts)
            self.members_.append(m)
        return self

    def predict_proba(self, X):
        return average([m.predict_proba(X) for m in self.members_])

    def predict(self, X):
        return self.classes_[self.predict_proba(X).argmax(axis=1)]


# %%
def out_of_bag_proba(member_proba, counts):
    """For each row, the mean probabilities of the members that left it out: (rows, classes)."""
    n_members, n_rows, n_classes = member_proba.shape
    result = np.zeros((n_rows, n_classes))
    for r in range(n_rows):
        # the members that never saw row r
        left_out = counts[:, r] == 0
        result[r] = member_proba[left_out, r].mean(axis=0)
    return result
