"""Makes a pool of studies. A handout's copy of rolab leaves this file out.

A flaw is a piece of luck that the authors kept. Waiting for such luck would take thousands of
tries, so the test rows' labels are drawn with their odds tilted towards it. A study is kept only if
one check, or none, takes its significance away, and all the others clearly leave it.
"""

import io
import json
import zipfile
from dataclasses import dataclass
from typing import Any

import joblib
import numpy as np
import pandas as pd
from scipy.optimize import least_squares
from scipy.spatial.distance import cdist
from scipy.special import bdtr, expit
from sklearn.naive_bayes import GaussianNB
from tqdm import tqdm

from rolab.referee import FLAWS
from rolab.referee.paper import CODE, PAGE, STORIES
from rolab.stats import holm

N_TRAIN = 150
N_VALIDATION = 80
DAYS = 80
SITES = list("ABCDEF")
KS, SEEDS = range(1, 16, 2), range(21)
STANDS, FALLS = 0.035, 0.075  # every check's p-value is well to one side of 0.05
# The same for every flaw, so that the page gives none away. Among this many outcomes, such a
# p-value falls to Holm's correction, unless the method really is better on most of the others.
REPORTED_P = 0.0076, 0.0116
REPORTED_LEAD = 0.088, 0.104
REPORTED_BASELINE = 0.57, 0.62
REPORTED_KS = KS[2:]
OUTCOMES = range(10, 15)
MOST_UNHELPED = 2  # other outcomes that the method is not made better on
HELP = 2.0  # in log odds, on the rows where the two methods differ
TRIES = 300  # at the labels, before a draft is given up
N_TEST = DAYS * len(SITES)
TRAIN, VALIDATION = slice(N_TRAIN), slice(N_TRAIN, N_TRAIN + N_VALIDATION)
TEST = slice(N_TRAIN + N_VALIDATION, None)
SITE, DAY = np.tile(SITES, DAYS), np.repeat(np.arange(1, DAYS + 1), len(SITES))


@dataclass
class Draft:
    X: np.ndarray  # rows × 6: training, validation, then test
    Y: np.ndarray  # rows × outcomes; the first is the one reported
    log_odds: np.ndarray  # of Y
    subject: np.ndarray
    k: int
    seed: int
    sites: list[str]
    last_day: int

    @property
    def reported(self) -> np.ndarray:
        return np.isin(SITE, self.sites) & (self.last_day >= DAY)

    def ours(self, rows: slice, k: int, seed: int) -> np.ndarray:
        """Every outcome's predictions, as the study's own code makes them."""
        X = self.X[:, np.random.default_rng(seed).random(6).argsort()[:4]]
        distances = cdist(X[rows], X[TRAIN])
        nearest = np.argpartition(distances, k, axis=1)[:, :k]
        weights = 1 / np.maximum(np.take_along_axis(distances, nearest, axis=1), 1e-12)
        return np.einsum("ik,iko->io", weights, 2 * self.Y[nearest] - 1) > 0


def pool_files(name: str, secret: int, size: int) -> dict[str, bytes]:
    """NAME.zip for the students, and NAME.json, with the answers, for the grader."""
    flaws = np.random.default_rng(secret).permutation(np.resize([*FLAWS, "none"], size)).tolist()
    tasks = (joblib.delayed(study)(flaw, [secret, n]) for n, flaw in enumerate(flaws, start=1))
    made = joblib.Parallel(-1, return_as="generator")(tasks)
    studies = list(tqdm(made, "Making studies", size, unit="study", mininterval=2))
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for number, (files, _) in enumerate(studies):
            for kind, text in files.items():
                archive.writestr(zipfile.ZipInfo(f"{number}.{kind}"), text, zipfile.ZIP_DEFLATED)
    answers = json.dumps([answer for _, answer in studies], indent=1) + "\n"
    return {f"{name}.zip": packed.getvalue(), f"{name}.json": answers.encode()}


def study(flaw: str, seed: list[int]) -> tuple[dict[str, str], dict[str, Any]]:
    rng = np.random.default_rng(seed)
    k = int(rng.choice(REPORTED_KS))  # once, or the flaws that come easily at some k would have it
    while True:
        draft = _draft(flaw, k, rng)
        if found := _with_luck(draft, flaw, rng):
            return _written(draft, found, rng), found["answer"]


def _draft(flaw: str, k: int, rng: np.random.Generator) -> Draft:
    """In every study, about a third of the test rows are of subjects in the training rows."""
    n_rows = N_TRAIN + N_VALIDATION + N_TEST
    n_outcomes = rng.choice(OUTCOMES)
    X = rng.normal(size=(n_rows, 6))
    subject = np.arange(n_rows)
    again = n_rows - 1 - rng.choice(N_TEST, N_TRAIN, replace=False)
    subject[again] = np.arange(N_TRAIN)
    if flaw == "leak":  # only here is a subject like itself from one inspection to the next
        X[again] = 0.98 * X[TRAIN] + 0.2 * X[again]
    log_odds = 0.8 * X @ rng.normal(size=(6, n_outcomes)) + 2 * X[:, :1] * X[:, 1:2]
    Y = (rng.random(log_odds.shape) < expit(log_odds)).astype(int)
    if flaw == "leak":
        log_odds[again] += 1.5 * (2 * Y[TRAIN] - 1)
        Y[again] = rng.random(log_odds[again].shape) < expit(log_odds[again])
    sites = sorted(rng.choice(SITES, 4, replace=False).tolist())
    seed = int(rng.choice(SEEDS))
    X = X[:, rng.permutation(6)].round(4)
    return Draft(X, Y, log_odds, subject, k, seed, sites, int(rng.integers(48, 62)))


def _with_luck(draft: Draft, flaw: str, rng: np.random.Generator) -> dict[str, Any] | None:
    """Draws the reported outcome's test labels. Returns the results, if they fit the flaw."""
    right = [
        np.mean(draft.ours(VALIDATION, k, draft.seed)[:, 0] == draft.Y[VALIDATION, 0]) for k in KS
    ]
    fair_k = int(np.argmax(right))
    if KS[fair_k] == draft.k:  # or the studies that were tuned would be told by that alone
        return None
    X = draft.X
    ours = draft.ours(TEST, draft.k, draft.seed)
    nb = np.column_stack([GaussianNB().fit(X[TRAIN], y).predict(X[TEST]) for y in draft.Y[TRAIN].T])
    # 1 where only ours says yes, and -1 where only NB does. Times 2y - 1, it is ours' gain.
    says = (ours - nb).T
    by_k = np.array([draft.ours(TEST, k, draft.seed)[:, 0] - nb[:, 0] for k in KS])
    by_seed = np.array([draft.ours(TEST, draft.k, seed)[:, 0] - nb[:, 0] for seed in SEEDS])
    reported = draft.reported
    rows = {
        "leak": reported & (draft.subject[TEST] >= N_TRAIN),
        "peeking": np.isin(SITE, draft.sites),
        "dropping": draft.last_day >= DAY,
    }
    sums = {name: says[0] * used for name, used in {**rows, "none": reported}.items()}
    sums |= {"tuning": by_k[fair_k] * reported, "seed": by_seed.mean(axis=0) * reported}
    sums["baseline"] = (2 * nb[:, 0] - 1) * reported
    spread = {name: np.sqrt(np.abs(terms).sum()) for name, terms in sums.items()}
    z = {name: 0.3 if name == flaw else rng.uniform(2.7, 3.2) for name in sums}
    z["none"] = 2.65  # gives about the REPORTED_P
    z["baseline"] = (sum(REPORTED_BASELINE) - 1) * spread["baseline"]
    if flaw != "many tests":
        for outcome in range(1 + rng.integers(MOST_UNHELPED + 1), len(says)):
            helped = expit(
                draft.log_odds[TEST, outcome] * (says[outcome] == 0) + HELP * says[outcome]
            )
            draft.Y[TEST, outcome] = rng.random(N_TEST) < helped
    terms, wanted = np.array([sums[name] / spread[name] for name in sums]), np.array([*z.values()])
    base = draft.log_odds[TEST, 0]
    tilt = least_squares(
        lambda t: np.r_[terms @ (2 * expit(base + t @ terms) - 1) - wanted, 0.01 * t], 0 * wanted
    ).x
    for _ in range(TRIES):
        draft.Y[TEST, 0] = rng.random(N_TEST) < expit(base + tilt @ terms)
        signs = 2 * draft.Y[TEST].T - 1
        leads, p = _tested((says * signs)[:, reported])
        theirs = np.mean((nb == draft.Y[TEST])[reported, 0])
        printed = [(p[0], REPORTED_P), (leads[0], REPORTED_LEAD), (theirs, REPORTED_BASELINE)]
        if not all(low < value < high for value, (low, high) in printed):
            continue
        tried = {
            "tuning": _tested((by_k * signs[0])[:, reported]),
            "seed": _tested((by_seed * signs[0])[:, reported]),
        }
        checks = {name: _tested((says[0] * signs[0])[used]) for name, used in rows.items()}
        checks["tuning"] = tuple(values[fair_k] for values in tried["tuning"])
        checks["seed"] = tuple(map(np.median, tried["seed"]))
        checks["many tests"] = leads.mean(), holm(p)[0]
        is_best = leads[0] >= {**tried, "many tests": (leads,)}.get(flaw, (leads[:1],))[0].max()
        others = [checks[name] for name in FLAWS if name != flaw]
        if is_best and all(q < STANDS for _, q in others):
            lead, corrected = checks.get(flaw, (leads[0], 1.0))
            if corrected > FALLS:
                p_values = {name: float(checks[name][1]) for name in FLAWS}
                answer = {"flaw": flaw, "corrected_lead": float(lead), "p_values": p_values}
                return {"answer": answer, "lead": leads[0], "p": p[0], "theirs": theirs}
    return None


def _tested(gains: np.ndarray) -> tuple[np.ndarray, ...]:
    """The lead and McNemar's exact p-value, along the last axis."""
    only_ours = (gains > 0).sum(axis=-1)
    only_nb = (gains < 0).sum(axis=-1)
    p = 2 * bdtr(np.minimum(only_ours, only_nb), only_ours + only_nb, 0.5)
    return gains.mean(axis=-1), np.minimum(p, 1)


def _written(draft: Draft, found: dict[str, Any], rng: np.random.Generator) -> dict[str, str]:
    n_rows, n_outcomes = draft.Y.shape
    names = [f"y{n + 1}" for n in rng.permutation(n_outcomes)]
    before = n_rows - N_TEST
    data = pd.DataFrame(
        {
            "part": np.repeat(["train", "validation", "test"], [N_TRAIN, N_VALIDATION, N_TEST]),
            "subject": 1000 + rng.permutation(n_rows)[draft.subject],
            "site": [*["base"] * before, *SITE],
            "day": [*[0] * before, *DAY],
            **{f"x{n}": column for n, column in enumerate(draft.X.T, start=1)},
            **dict(sorted(zip(names, draft.Y.T, strict=True))),
        }
    )
    story = STORIES[rng.integers(len(STORIES))]
    facts = dict(zip(["subjects", "measured", "sites", "outcomes"], story, strict=True)) | {
        "outcome": names[0],
        "k": draft.k,
        "seed": draft.seed,
        "last_day": draft.last_day,
        "used": f"{', '.join(draft.sites[:-1])} and {draft.sites[-1]}",
        "site_list": json.dumps(draft.sites),
        "n_outcomes": n_outcomes,
        "n_train": N_TRAIN,
        "n_validation": N_VALIDATION,
        "n_test": draft.reported.sum(),
        "lead": 100 * found["lead"],
        "p": found["p"],
        "ours": (found["theirs"] + found["lead"]) * draft.reported.sum(),
        "theirs": found["theirs"] * draft.reported.sum(),
    }
    table = data.to_csv(index=False, lineterminator="\n")
    return {"md": PAGE.format(**facts), "py": CODE.format(**facts), "csv": table}
