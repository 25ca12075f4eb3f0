# ruff: noqa: F821 (these are cells, and the lesson has set the other names)


# %%
def three_way_split(n, rng):
    rows = np.arange(n)
    rng.shuffle(rows)
    return tuple(np.split(rows, [n // 2, n // 2 + n // 4]))


# %%
def grid(options):
    names = list(options)
    result = []
    for values in product(*[options[name] for name in names]):
        result.append({names[i]: values[i] for i in range(len(names))})
    return result


# %%
class MyGridSearch(ClassifierMixin, BaseEstimator):
    def __init__(self, make_model, options, n_folds=3):
        self.make_model, self.options, self.n_folds = make_model, options, n_folds

    def fit(self, X, y):
        self.classes_ = np.unique(y)
        self.best_score_ = -1
        for setting in grid(self.options):
            model = self.make_model(**setting)
            said = my_cross_predict(model, X, y, self.n_folds, np.random.default_rng(0))
            if (said == y).mean() > self.best_score_:
                self.best_score_ = (said == y).mean()
                self.best_setting_ = setting
        self.best_model_ = self.make_model(**self.best_setting_)
        self.best_model_.fit(X, y)
        return self

    def predict(self, X):
        return self.best_model_.predict(X)
