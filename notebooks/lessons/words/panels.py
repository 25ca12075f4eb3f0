"""The panels of lesson 01c."""

import ipywidgets as widgets
import numpy as np
import pandas as pd
from scipy.special import expit

from lessons.words import figures, filters
from lessons.words.filters import messages
from rolab.panels import Panel, Picture, controls

__all__ = ["disguises", "learning_curves", "messages", "one_message", "telling_words"]

MOST_BARS = 18
FILTER_CODE = """\
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline

from lessons.words.panels import messages

train, test = messages()
model = make_pipeline(CountVectorizer(token_pattern="[a-z]+"), MultinomialNB(alpha={alpha}))
model.fit(train.text, train.label)
"""


def one_message() -> Panel:
    """Each word's evidence, in a message that the student types."""
    model = filters.spam_filter()
    evidence = filters.evidence(model)
    (ham, spam) = model[-1].class_log_prior_

    def draw(text: str) -> Picture:
        counts = pd.Series(model[0].build_analyzer()(text), dtype=str).value_counts(sort=False)
        known = counts[counts.index.isin(evidence.index)]
        terms = known * evidence[known.index]
        terms.index = [word if n == 1 else f"{word} × {n}" for word, n in known.items()]
        shown = terms[terms.abs().rank(ascending=False, method="first") <= MOST_BARS]
        rest = {"(the other words)": terms.sum() - shown.sum()} if len(shown) < len(terms) else {}
        bars = pd.Series({"(the prior)": spam - ham, **shown, **rest})
        unknown = ", ".join(counts.index.difference(known.index, sort=False)[:8])
        return Picture(
            figures.evidence_bars(bars, reach=6),
            f"The bars add up to {bars.sum():+z.2f}, so P(spam) = {expit(bars.sum()):.1%}."
            + (f" Not in the vocabulary, and so left out: {unknown}." if unknown else ""),
            f"{FILTER_CODE.format(alpha=1)}text = {text!r}\n"
            'print(f"{model.predict_proba([text])[0, 1]:.1%}")',
        )

    box = widgets.Text(filters.SPAM, description="Message")
    box.layout.width = "95%"
    examples = [
        filters.SPAM,
        "Your free prize: call to claim now",
        "Call now to claaim your free prize",
        "Call now to claaim your freee priize",
        filters.MISSPELT,
        filters.PADDED,
        "This is a free prize",
        "This is not a free prize",
        "Are you free for lunch? Call me later",
    ]
    return Panel("One message, word by word", draw, {"text": box}, recorded={"text": examples})


def disguises() -> None:
    """Print what the filter makes of one spam message, as written and in two disguises."""
    model = filters.spam_filter()
    for text in (filters.SPAM, filters.MISSPELT, filters.PADDED):
        chance = model.predict_proba([text])[0, 1]
        print(f"called {model.predict([text])[0]:4}  P(spam) = {chance:6.1%}  {text}")


def telling_words() -> Panel:
    """The common words with the most evidence each way, as the smoothing changes."""
    train, test = messages()
    holders = pd.Series(np.ravel((filters.spam_filter()[0].transform(train.text) > 0).sum(axis=0)))

    def draw(alpha: float) -> Picture:
        model = filters.spam_filter(alpha)
        common = filters.evidence(model)[holders.to_numpy() >= 40].sort_values(ascending=False)
        called = model.predict(test.text) == "spam"
        is_spam = test.label == "spam"
        return Picture(
            figures.evidence_bars(pd.concat([common[:9], common[-9:]]), reach=11),
            f"On the test messages: accuracy {np.mean(called == is_spam):.1%}, precision "
            f"{is_spam[called].mean():.1%}, recall {called[is_spam].mean():.1%}.",
            FILTER_CODE.format(alpha=alpha) + 'print(f"{model.score(test.text, test.label):.1%}")',
        )

    smoothing = controls.steps("Smoothing λ", [0.01, 0.1, 1, 3, 10], 1)
    return Panel("The strongest evidence", draw, {"alpha": smoothing})


def learning_curves() -> Panel:
    """Three filters, trained on more and more messages."""
    curves = filters.learning_curves()
    (_, test) = messages()
    always_ham = {"accuracy": np.mean(test.label == "ham"), "recall": 0.0}

    def draw(measure: str, size: int) -> Picture:
        scores = curves[measure].unstack()[list(filters.FILTERS)]
        said = ", ".join(f"{name} {score:.1%}" for name, score in scores.loc[size].items())
        return Picture(
            figures.learning_curves(scores, measure, size, always_ham[measure]),
            f"Mean {measure} over {filters.DRAWS} training sets of {size:,} messages: {said}.",
            "from lessons.words.filters import learning_curves\n\n"
            f"for score in learning_curves().loc[{size}, {measure!r}]:\n"
            '    print(f"{score:.1%}")',
        )

    knobs = {
        "size": controls.steps("Training messages", filters.SIZES, 3000),
        "measure": controls.choice("Measure", list(always_ham)),
    }
    return Panel("Three filters", draw, knobs)
