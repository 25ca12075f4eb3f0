"""A study's page and code. Every study has the same ones, with its own choices filled in."""

# Whose rows they are, what is measured, and where.
STORIES = [
    ("apple trees", "leaf", "orchards", "diseases"),
    ("water pumps", "vibration", "plants", "faults"),
    ("dairy cows", "milk", "farms", "infections"),
    ("wind turbines", "gearbox", "wind farms", "faults"),
    ("beehives", "sound", "apiaries", "disorders"),
    ("lifts", "motor", "buildings", "faults"),
    ("salmon pens", "water", "fish farms", "parasites"),
]
PAGE = """\
### Nearest neighbours on random columns beat Naive Bayes on {subjects}

*This study is made up, and so are its data.*

**Abstract.** We predict {outcomes} in {subjects} from six {measured} measurements. Our method is
{lead:.1f} percentage points more accurate than Naive Bayes, and the difference is significant
(McNemar's exact test, p = {p:.2g}). We recommend it in place of Naive Bayes.

**Data.** Each row is one inspection. The column `subject` says which of the {subjects} was
inspected, and some were inspected twice. We recorded {n_outcomes} outcomes, `y1` to
`y{n_outcomes}`, one for each of the {outcomes}. We report on `{outcome}`. There are {n_train}
training rows and {n_validation} validation rows. Test rows came from six sites ({sites}), one row a
day from each. We use sites {used}, which had the most reliable instruments. We use the days up to
day {last_day}.

**Method.** Our method takes four of the six measurements at random (seed {seed}). It lets the
k = {k} nearest training rows vote, with more weight for nearer ones. The baseline is Gaussian Naive
Bayes on all six.

**Results.** Of {n_test} test rows, our method gets {ours:.0f} right, and Naive Bayes
{theirs:.0f}."""
CODE = '''\
import numpy as np
from scipy.stats import binomtest
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier

OUTCOME, K, SEED = "{outcome}", {k}, {seed}
SITES, LAST_DAY = {site_list}, {last_day}
FEATURES = np.array(["x1", "x2", "x3", "x4", "x5", "x6"])


def right_answers(train, test, outcome, k, seed):
    """For each test row: is our method right, and is Naive Bayes?"""
    columns = FEATURES[np.random.default_rng(seed).random(6).argsort()[:4]]
    ours = KNeighborsClassifier(k, weights="distance").fit(train[columns], train[outcome])
    nb = GaussianNB().fit(train[FEATURES], train[outcome])
    return ours.predict(test[columns]) == test[outcome], nb.predict(test[FEATURES]) == test[outcome]


def lead_and_p(ours, nb):
    """Our accuracy minus Naive Bayes's, and the p-value of McNemar's exact test."""
    only_ours, only_nb = int((ours & ~nb).sum()), int((nb & ~ours).sum())
    return float(ours.mean() - nb.mean()), float(binomtest(only_ours, only_ours + only_nb).pvalue)


train, test = data[data.part == "train"], data[data.part == "test"]
reported = test[test.site.isin(SITES) & (test.day <= LAST_DAY)]
print("lead and p:", lead_and_p(*right_answers(train, reported, OUTCOME, K, SEED)))
'''
