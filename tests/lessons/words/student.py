# ruff: noqa: F821 (these are cells, and the lesson has set the other names)


# %%
def bag_of_words(words, vocabulary):
    """An array with a count for each word of the vocabulary. Both arguments are lists of words."""
    counts = []
    for v in vocabulary:
        counts.append(words.count(v))
    return np.array(counts)


# %%
def word_probabilities(X):
    """P(w | c) for each word. X has a row of word counts for each message of one class."""
    counts = X.sum(axis=0)
    V = len(counts)
    return (counts + 1) / (counts.sum() + V)


# %%
class MyMultinomialNB(ClassifierMixin, BaseEstimator):
    def fit(self, X, y):
        self.classes_ = np.unique(y)
        priors = []
        rows = []
        for c in self.classes_:
            priors.append(np.sum(y == c) / len(y))
            rows.append(word_probabilities(X[y == c]))
        self.prior_ = np.array(priors)
        self.word_p_ = np.array(rows)
        return self

    def predict_proba(self, X):
        """The posteriors, as (messages, classes)."""
        log_scores = X @ np.log(self.word_p_).T + np.log(self.prior_)
        return softmax(log_scores, axis=1)

    def predict(self, X):
        return self.classes_[self.predict_proba(X).argmax(axis=1)]
