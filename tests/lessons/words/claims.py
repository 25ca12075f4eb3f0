import numpy as np
from sklearn.naive_bayes import BernoulliNB, MultinomialNB
from statsmodels.stats.proportion import proportion_confint

from tests.lessons.measures import decimals, percents

GIVEN = "10 12 40 88 100 150 400 3,000"


def _draws(eighths):
    """The fractions for "free free call"."""
    return eighths[0], 8, eighths[0], 8, eighths[1], 8


def claims(run):
    yield "has an accuracy of", 100 * np.mean(run.namespace["test"].label == "ham")
    model = MultinomialNB(class_prior=[0.8, 0.2]).fit([[0, 2, 3], [3, 2, 0]], ["ham", "spam"])
    ham, spam = 8 * np.exp(model.feature_log_prob_)
    yield "\\text{spam})$ |", spam[0], 8, spam[1], 8, spam[2], 8
    yield "\\text{ham})$ |", ham[0], 8, ham[1], 8, ham[2], 8
    scores, proba = (
        np.exp(model.predict_joint_log_proba([[2, 1, 0]])[0]),
        model.predict_proba([[2, 1, 0]])[0],
    )
    yield "| posterior | |---|---|---|---| | spam |", 0.2, *_draws(spam), scores[1], proba[1]
    yield "| 0.8 | | ham |", 0.8, *_draws(ham), scores[0], proba[0]
    ratios = [0.2 / 0.8, *(spam / ham)[[0, 0, 1]], proba[1] / proba[0]]
    rows = [number for ratio in ratios[1:] for number in (ratio, np.log(ratio))]
    yield "| the priors,", 0.2, 0.8, 1, 1 / ratios[0], np.log(ratios[0]), *rows
    yield "That means a probability of", ratios[-1], ratios[-1], 1, proba[1]
    coins = {"yes, yes, no |": (0.6, 0.5, 0.1), "0.27 | | ham |": (0.1, 0.5, 0.4)}
    for phrase, (free, call, lunch) in coins.items():
        yield phrase, free, call, lunch, free, call, 1, lunch, free * call * (1 - lunch)

    test = run.namespace["test"]
    found = run.namespace["spam_filter"].predict(test.text[test.label == "spam"]) == "spam"
    padded = test.text[test.label == "spam"] + " ok sorry see you later, I am going home"
    yield "The filter catches", found.sum(), len(found)
    yield "it catches only", np.sum(run.namespace["spam_filter"].predict(padded) == "spam")
    ends = proportion_confint(found.sum(), len(found), method="wilson")
    yield "comes from only", len(found), *(100 * end for end in ends)
    yield from _small_boxes()
    yield from _coins_from_few_messages()
    texts = ["This is a free prize", "This is not a free prize"]
    yield "goes only from", *(percents(run, "One message", text=text)[0] for text in texts)
    texts = ["Call now to claim your free prize", "Call now to claaim your freee priize"]
    yield "the sum falls from", *(decimals(run, "One message", text=text)[0] for text in texts)
    misspelt = "Caall now to claaim your freee priize"
    yield '"Caall" too, it is', decimals(run, "One message", text=misspelt)[0]
    yield "the recall is only", percents(run, "The strongest", alpha=10)[2]
    few, many = (percents(run, "Three filters", size=size) for size in (100, 3000))
    yield "messages, multinomial NB is", few[0] - few[2]
    yield "its lead is only", many[0] - many[2]


def _small_boxes():
    """The first word is as common in both boxes, and the second was seen once, in ham."""
    counts = np.zeros((2, 100))
    counts[:, :3] = [[20, 1, 379], [20, 0, 80]]

    def chances(alpha):
        return np.exp(MultinomialNB(alpha=alpha).fit(counts, ["ham", "spam"]).feature_log_prob_)

    ham, spam = chances(10)[:, 0]
    yield "the boxes grow to", (20 + 10) / spam, (20 + 10) / ham, spam / ham
    ham, spam = chances(1)[:, 1]
    yield "$\\lambda = 1$, it gets", 1, 1 / spam, 2, 2 / ham


def _coins_from_few_messages():
    model = BernoulliNB().fit(np.eye(100, 1), ["ham"] * 88 + ["spam"] * 12)
    ham, spam = np.exp(model.feature_log_prob_[:, 0])
    yield "(12 + 2) =", 1, 1 / spam
    yield "(88 + 2) =", 1, 1 / ham
    yield "its absence gives a factor of", 14 * (1 - spam), 14, 45 * (1 - ham), 45
