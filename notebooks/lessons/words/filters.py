"""The messages of lesson 01c, and scikit-learn's filters trained on them."""

from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split
from sklearn.naive_bayes import BernoulliNB, MultinomialNB
from sklearn.pipeline import Pipeline, make_pipeline

FILTERS = {
    "multinomial NB": MultinomialNB,
    "Bernoulli NB": BernoulliNB,
    "logistic regression": LogisticRegression,
}
SIZES = [30, 100, 300, 1000, 3000]
DRAWS = 5
SPAM = "Call now to claim your free prize"
MISSPELT = "Caall now to claaim your freee priize"
PADDING = "ok sorry see you later, I am going home"
PADDED = f"{SPAM} {PADDING}"


def messages() -> tuple[pd.DataFrame, pd.DataFrame]:
    """The training and the test messages. Each table has the columns `label` and `text`."""
    table = pd.read_csv(Path(__file__).with_name("sms-spam.csv.gz"), keep_default_na=False)
    train, test = train_test_split(table, test_size=1000, stratify=table.label, random_state=0)
    return train, test


@cache
def spam_filter(smoothing: float = 1) -> Pipeline:
    train, _ = messages()
    model = make_pipeline(CountVectorizer(token_pattern="[a-z]+"), MultinomialNB(alpha=smoothing))
    return model.fit(train.text, train.label)


def evidence(model: Pipeline) -> pd.Series:
    """For each word, log P(word | spam) − log P(word | ham)."""
    ham, spam = model[-1].feature_log_prob_
    return pd.Series(spam - ham, model[0].get_feature_names_out())


@cache
def learning_curves() -> pd.DataFrame:
    """Each filter's scores on the test messages, averaged over a few training sets of each size."""
    train, test = messages()
    counts = spam_filter()[0].transform(train.text), spam_filter()[0].transform(test.text)
    y = train.label.to_numpy(dtype=str)
    is_spam = (test.label == "spam").to_numpy()
    rows = []
    for size in SIZES:
        for seed in range(DRAWS):
            chosen, _ = train_test_split(
                range(len(y)), train_size=size, stratify=y, random_state=seed
            )
            known = np.flatnonzero(counts[0][chosen].sum(axis=0))  # these messages' vocabulary
            for name, kind in FILTERS.items():
                model = kind().fit(counts[0][chosen][:, known], y[chosen])
                called = model.predict(counts[1][:, known]) == "spam"
                scores = {"accuracy": np.mean(called == is_spam), "recall": called[is_spam].mean()}
                rows.append({"size": size, "filter": name, **scores})
    return pd.DataFrame(rows).groupby(["size", "filter"]).mean()
