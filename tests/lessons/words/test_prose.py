"""The claims in lesson 01c's text that have no number."""

from itertools import combinations

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.naive_bayes import BernoulliNB
from sklearn.pipeline import make_pipeline

import rolab
from lessons.words import filters, panels
from tests.lessons.running import solved

pytestmark = pytest.mark.slow


def test_no_message_is_repeated_or_holds_a_phone_number_or_an_address():
    text = np.concatenate([part.text for part in filters.messages()]).astype(str)
    words = filters.spam_filter()[0].build_analyzer()
    assert len({tuple(words(message)) for message in text}) == len(text) == 5085
    for part in filters.messages():
        assert not part.text.str.contains(r"\d{5}|\w@\w+\.\w|\n").any()


def test_the_students_filter_is_scikit_learns():
    assert solved("01c-words").namespace["same"]


def test_both_disguises_get_past_the_filter(capsys):
    panels.disguises()
    called = [line.split()[1] for line in capsys.readouterr().out.splitlines()]
    assert called == ["spam", "ham", "ham"]


def test_losing_any_three_words_leaves_the_message_spam():
    words = filters.SPAM.split()
    shorter = [" ".join(kept) for kept in combinations(words, len(words) - 3)]
    assert set(filters.spam_filter().predict(shorter)) == {"spam"}


def test_claim_is_never_in_ham_and_much_smoothing_shrinks_the_evidence_for_spam():
    model = filters.spam_filter()
    ham, spam = model[-1].feature_count_
    assert ham[model[0].vocabulary_["claim"]] == 0 and spam.sum() < ham.sum()
    claim = [filters.evidence(filters.spam_filter(alpha))["claim"] for alpha in (0.01, 1, 10)]
    assert claim == sorted(claim, reverse=True)


def test_bernoulli_calls_almost_nothing_spam_from_few_messages():
    assert filters.learning_curves().loc[(100, "Bernoulli NB"), "recall"] < 0.01


def test_a_word_seen_once_in_ham_counts_for_spam_and_less_smoothing_helps_bernoulli():
    model, (train, test) = filters.spam_filter(), filters.messages()
    ham, spam = model[-1].feature_count_
    assert (filters.evidence(model)[(ham == 1) & (spam == 0)] > 0).all()
    few = (train.text[:100], train.label[:100])
    usual, less = (
        make_pipeline(clone(model[0]), BernoulliNB(alpha=alpha))
        .fit(*few)
        .score(test.text, test.label)
        for alpha in (1, 0.1)
    )
    assert less > usual + 0.03


def test_the_test_messages_do_not_settle_the_last_lead():
    (train, test), words = filters.messages(), filters.spam_filter()[0]
    X, new = words.transform(train.text[:3000]), words.transform(test.text)
    kinds = [filters.FILTERS[name] for name in ("multinomial NB", "logistic regression")]
    said = [kind().fit(X, train.label[:3000]).predict(new) for kind in kinds]
    assert not rolab.stats.mcnemar(test.label, *said, method="exact").significant


def test_a_typed_message_stays_text_and_a_long_one_keeps_its_sum():
    panel, text = panels.one_message(), "<b>free</b> " + " ".join(filters.messages()[1].text[:5])
    panel.set(text=text)
    ham, spam = filters.spam_filter().predict_log_proba([text])[0]
    assert np.isclose(sum(x for bars in panel.figure.data for x in bars.x), spam - ham)
    assert "<" not in panel.picture.caption + "".join(panel.figure.layout.yaxis.ticktext)
