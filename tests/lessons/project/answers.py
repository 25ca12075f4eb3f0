"""What students might answer in lesson 09, and what its questions must reveal."""

import rolab
from lessons.project.heavy_exercises import REPORT
from tests.lessons.random_oracles.answers import DecidesLate, NeverRandom, Slanted
from tests.lessons.running import run_cell
from tests.lessons.slips import with_slips

MODEL = run_cell(f"{REPORT}\nreport", {})
REVEALS = {"slice-wins": (6, 8), "good-idea": (10, 10)}
WRONG = {
    **with_slips(
        "MySphericalOracle",
        ("<= self.radius_", "> self.radius_", "True is for the inside"),
        ("n_features + 1)", "max(n_features, 2))", "3, 4 or 5"),
        ("size=7", "size=1", "median distance"),
        ("np.median", "np.max", "median distance"),
    ),
    "MyIdea": [(DecidesLate, "Make every choice in `fit`"), (NeverRandom, "same cut")],
    "report": [
        (MODEL | {"record": MODEL["record"][::-1]}, "(wins, ties, losses)"),
        (MODEL | {"p_value": MODEL["p_value"] / 2}, "two-tailed"),
        (MODEL | {"shown_better": True}, "p is at most 0.05"),
        (MODEL | {"limits": "None."}, "40 words"),
        (MODEL | {"idea": ...}, "Still to fill in: idea"),
    ],
}
RIGHT = {
    "MySphericalOracle": [rolab.SphericalOracle],
    "MyIdea": [Slanted],
    "report": [MODEL | {"record": list(MODEL["record"]), "p_value": 0.727}],
}
