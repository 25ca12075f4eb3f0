# ruff: noqa: F821 (these are cells, and the lesson has set the other names)


# %%
def dist(points, p):
    return np.sqrt(((points - p) ** 2).sum(axis=1))


def linear_side(points, first, second):
    return dist(points, first) <= dist(points, second)


# %%
def sphere_radius(centre, others):
    return np.median(dist(others, centre))


# %%
class MyOracle:
    def fit(self, points, rng):
        self.col = rng.integers(points.shape[1])
        self.limit = points[rng.integers(len(points))][self.col]

    def side(self, points):
        return points[:, self.col] <= self.limit


# %%
BOTH_SIDES = [False, True]


def train_sides(estimator, X, y, weights, side, rng):
    models = []
    for s in BOTH_SIDES:
        w = weights.copy()
        w[side != s] = 0
        if w.sum() == 0:
            w = weights
        m = new_member(estimator, rng)
        m.fit(X, y, w)
        models.append(m)
    return models


# %%
def answer_by_side(sides, X, side):
    out = np.zeros((len(X), len(sides[0].classes_)))
    for s in BOTH_SIDES:
        if (side == s).any():
            out[side == s] = sides[s].predict_proba(X[side == s])
    return out


# %%
class MyOracleClassifier(ClassifierMixin, BaseEstimator):
    def __init__(self, estimator, oracle, random_state=None):
        self.estimator, self.oracle, self.random_state = estimator, oracle, random_state

    def fit(self, X, y, sample_weight=None):
        weights = np.ones(len(y)) if sample_weight is None else np.asarray(sample_weight)
        rng = np.random.default_rng(self.random_state)
        self.classes_, self.oracle_ = np.unique(y), deepcopy(self.oracle)
        self.scaler_ = MinMaxScaler().fit(X)
        points = self.scaler_.transform(X)
        self.oracle_.fit(points[weights > 0], rng)
        where = self.oracle_.side(points)
        self.sides_ = train_sides(self.estimator, X, y, weights, where, rng)
        return self

    def predict_proba(self, X):
        return answer_by_side(self.sides_, X, self.oracle_.side(self.scaler_.transform(X)))

    def predict(self, X):
        return self.classes_[self.predict_proba(X).argmax(axis=1)]


# %%
class MyOracleEnsemble(ClassifierMixin, BaseEstimator):
    def __init__(self, estimator, oracle, n_estimators=25, random_state=None):
        self.estimator, self.oracle = estimator, oracle
        self.n_estimators, self.random_state = n_estimators, random_state

    def fit(self, X, y):
        rng = np.random.default_rng(self.random_state)
        self.classes_ = np.unique(y)
        self.members_ = []
        for _ in range(self.n_estimators):
            m = new_member(MyOracleClassifier(self.estimator, self.oracle), rng)
            m.fit(X, y)
            self.members_.append(m)
        return self

    def predict_proba(self, X):
        total = 0
        for m in self.members_:
            total = total + m.predict_proba(X)
        return total / len(self.members_)

    def predict(self, X):
        return self.classes_[self.predict_proba(X).argmax(axis=1)]
