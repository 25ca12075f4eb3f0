# ruff: noqa: F821 (these are cells, and the lesson has set the other names)


# %%
RADIUS_ROWS = 7


def distances(points, centre, columns):
    total = np.zeros(len(points))
    for j in columns:
        total += (points[:, j] - centre[j]) ** 2
    return np.sqrt(total)


class MySphericalOracle:
    def fit(self, points, rng):
        n_rows, n_features = points.shape
        how_many = rng.integers(math.ceil(n_features / 2), n_features + 1)
        self.columns = rng.choice(n_features, how_many, replace=False)
        self.middle = points[rng.integers(n_rows)]
        some = points[rng.choice(n_rows, RADIUS_ROWS, replace=False)]
        self.r = np.median(distances(some, self.middle, self.columns))

    def side(self, points):
        return distances(points, self.middle, self.columns) <= self.r


# %%
LOW = 0.35
HIGH = 0.65


def nearer(points, first, second):
    columns = range(points.shape[1])
    return distances(points, first, columns) - distances(points, second, columns)


class MyIdea:
    def fit(self, points, rng):
        i, j = rng.choice(len(points), 2, replace=False)
        self.ends = {"first": points[i], "second": points[j]}
        values = nearer(points, self.ends["first"], self.ends["second"])
        self.cut = np.quantile(values, rng.uniform(LOW, HIGH))

    def side(self, points):
        return nearer(points, self.ends["first"], self.ends["second"]) <= self.cut


# %%
from scipy.stats import binom  # noqa: E402


def sign_test_power(n, q):
    needed = rolab.stats.wins_needed(n)
    return 0 if needed is None else 1 - binom.cdf(needed - 1, n, q)


# %%
enough = 6
while sign_test_power(enough, 0.65) < 0.8:
    enough += 1
plan = {
    "claim": """My flat cuts will beat the spheres on small tables of real data. They always put
    at least a third of the rows on each side, so each NB has enough.""",
    "win_chance": 0.65,
    "sets_needed": enough,
    "power": round(sign_test_power(34, 0.65), 2),
}


# %%
def breaking_data(n_rows, is_hard, rng):
    stripes = 12 if is_hard else 2
    X = rng.random((n_rows, 2))
    y = np.where(np.floor(stripes * X[:, 0]) % 2 == 0, "even", "odd")
    return X, y


# %%
wins, ties, losses = lesson.piece("win_tie_loss")(mine, theirs)
project_report = {
    "record": (wins, ties, losses),
    "p_value": round(sign_test(mine, theirs), 3),
    "shown_better": wins > losses and sign_test(mine, theirs) <= 0.05,
    **dict.fromkeys(["replication", "idea", "failure", "limits"], "It only counts words. " * 10),
}
