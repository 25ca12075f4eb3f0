from sklearn.metrics import accuracy_score

from tests.lessons.measures import percents

GIVEN = "50"


def claims(run):
    train, test = run.namespace["train"], run.namespace["test"]
    yield "Let us give", len(train.y), len(test.y)
    yield "Here that is", 4 * accuracy_score(list("abba"), list("abaa")), 4
    pair = {at: percents(run, "One cut", at=at / 100)[1] for at in range(28, 73, 2)}
    assert max(pair, key=pair.get) == 50
    good = [at for at in pair if pair[at] > 80]
    assert good == list(range(good[0], good[-1] + 1, 2))
    yield "The middle is best, with", pair[50], good[0], good[-1], 80
