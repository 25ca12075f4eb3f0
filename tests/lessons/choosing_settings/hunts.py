"""Simulated students, who hunt by moving one control at a time."""

from functools import cache

import numpy as np

from lessons.choosing_settings.panels import FIRST_TRY, one_try

MEMBERS = [1, 3, 5, 10]
TRIES = 20


def settings_tried(rng):
    depth, members, seed = FIRST_TRY
    tried = {}
    while len(tried) < TRIES:
        tried[(depth, members, seed) if depth else (0, 1, 0)] = None
        control, move = rng.choice(["depth", "members", "seed"]), rng.choice([-1, 1])
        if control == "depth":
            depth = int(np.clip(depth + move, 0, 4))
        elif depth and control == "members":
            members = MEMBERS[np.clip(MEMBERS.index(members) + move, 0, 3)]
        elif depth:
            seed += 1
    return list(tried)


@cache
def simulated_hunts():
    """The validation scores and the sealed scores, each (hunts, tries) and in percent."""
    rng = np.random.default_rng(0)
    hunts = [[one_try(*setting) for setting in settings_tried(rng)] for _ in range(300)]
    return [
        100 * np.array([[scores[rows] for scores in hunt] for hunt in hunts])
        for rows in ("validation", "sealed")
    ]


def winners_leads():
    """The best try's mean lead over the average try: on the validation rows, and on the sealed."""
    validation, sealed = simulated_hunts()
    winners = np.arange(len(validation)), validation.argmax(axis=1)
    return [scores[winners].mean() - scores.mean() for scores in (validation, sealed)]
