# ruff: noqa: E402, F821 (these are cells, and the lesson has set the other names)


# %%
def reweight(weights, wrong):
    """The next round's weights, which sum to n. `wrong` is True for each of the mistakes."""
    e = weights[wrong].sum() / weights.sum()
    weights[wrong] = weights[wrong] * (1 - e) / e
    return weights / weights.sum() * len(weights)


# %%
import math


def vote(error):
    """The size of the vote of a member with this weighted error."""
    return math.log((1 - error) / error)


# %%
MARGIN = 1e-6


class MyAdaBoost(ClassifierMixin, BaseEstimator):
    def __init__(self, estimator, n_estimators=25, random_state=None):
        self.estimator, self.n_estimators, self.random_state = estimator, n_estimators, random_state

    def fit(self, X, y):
        rng, weights = np.random.default_rng(self.random_state), np.ones(len(y))
        self.classes_, self.members_, self.votes_ = np.unique(y), [], []
        for r in range(self.n_estimators):
            member = new_member(self.estimator, rng)
            member.fit(X, y, sample_weight=weights)
            wrong = member.predict(X) != y
            error = weights[wrong].sum() / weights.sum()
            if not (MARGIN < error < 0.5 - MARGIN):
                if r == 0:
                    self.members_.append(member)
                    self.votes_.append(1)
                break
            self.members_.append(member)
            self.votes_.append(vote(error))
            weights = reweight(weights, wrong)
        return self

    def predict(self, X):
        totals = {}
        for c in self.classes_:
            totals[c] = np.zeros(len(X))
        for member, v in zip(self.members_, self.votes_, strict=True):
            said = member.predict(X)
            for c in self.classes_:
                totals[c][said == c] += v
        return pd.DataFrame(totals).idxmax(axis=1).to_numpy()
