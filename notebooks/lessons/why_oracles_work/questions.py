"""Lesson 05's questions."""

import rolab
from lessons.why_oracles_work.exercises import majority_accuracy
from lessons.why_oracles_work.members import noise_means
from lessons.why_oracles_work.panels import FITS, stored
from rolab.course import Answer, Question, Scale

CAUSES = ["Mostly by lowering the variance", "Mostly by lowering the bias", "By both about equally"]
KAPPA_CHANGES = [
    "They become more diverse: kappa falls by over 0.1",
    "Kappa stays within 0.1 of where it was",
    "They become more alike: kappa rises by over 0.1",
]


def _jury() -> Answer:
    return Answer(
        round(100 * majority_accuracy(0.7, 25), 1),
        "On a typical row 17 or 18 of the 25 are right. For the vote to fail, that must drop to "
        "12, and independent members are very seldom all unlucky at once.",
    )


def _better_members() -> Answer:
    study = stored()
    alone = study["error"]["Single"]
    members = study["member_error"]["S-Ensemble"]
    team = members > study["error"]["S-Ensemble"]
    return Answer(
        int((members < alone).sum()),
        "That is counted from the stored results. The cut can make each side easier, but it also "
        "leaves each NB with about half of the rows, and often that costs more. Yet the ensemble "
        f"beats its own average member on {team.sum()} sets out of {len(team)}.",
    )


def _bias_or_variance() -> Answer:
    test = rolab.toy("moons", n_rows=1000, seed=100)
    splits = []
    sets = [rolab.toy("moons", n_rows=100, seed=seed) for seed in range(FITS)]
    for name in ("Single", "S-Ensemble"):
        fits = [rolab.method(name, random_state=s).fit(d.X, d.y) for s, d in enumerate(sets)]
        splits.append(rolab.stats.bias_variance(test.y, [fit.predict(test.X) for fit in fits]))
    alone, together = splits
    share = (alone.bias - together.bias) / (alone.error - together.error)
    return Answer(
        CAUSES[0 if share < 1 / 3 else 1 if share > 2 / 3 else 2],
        f"The bias goes from {alone.bias:.1%} to {together.bias:.1%}, and the variance from "
        f"{alone.variance:.1%} to {together.variance:.1%}. NB had hardly any variance to remove. "
        "Its trouble is that it draws the same wrong boundary every time.",
    )


def _noise_and_kappa() -> Answer:
    kappa = noise_means()["kappa"]
    change = kappa[60] - kappa[2]
    return Answer(
        KAPPA_CHANGES[0 if change < -0.1 else 2 if change > 0.1 else 1],
        f"Their mean kappa goes from {kappa[2]:.2f} to {kappa[60]:.2f}. The members have "
        "different cuts, but that does not mean that they make different mistakes.",
    )


QUESTIONS = {
    "jury": Question(
        "Now take 25 members, each right on 70% of rows and independent of the others. "
        "How often is their majority right?",
        Scale(50, 100, "%"),
        _jury,
    ),
    "better-members": Question(
        "Take one member of an S-Ensemble, a single random sphere with its two NBs. On how "
        "many of the paper's 35 data sets is such a member, on average, better than plain NB?",
        Scale(0, 35, "sets"),
        _better_members,
    ),
    "noise-and-kappa": Question(
        "We add 58 columns of noise to the chequerboard, so the spheres have many more features "
        "to choose from. What happens to the members of the S-Ensemble?",
        KAPPA_CHANGES,
        _noise_and_kappa,
    ),
    "bias-or-variance": Question(
        "On `moons`, with 100 training rows, the S-Ensemble makes fewer mistakes than one NB. "
        "How does it manage that?",
        CAUSES,
        _bias_or_variance,
    ),
}
