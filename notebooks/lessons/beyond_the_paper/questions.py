"""Lesson 06c's questions."""

from lessons.beyond_the_paper.panels import gains_by_base
from lessons.beyond_the_paper.study import CHOSEN, new_speakers, scores
from rolab import stats
from rolab.course import Answer, Question, Scale

TREE_GAINS = ["Next to nothing", "Something, but under half of NB's gain", "More than half of it"]


def _against_the_forest() -> Answer:
    table = scores()
    tuned, paper = (stats.win_tie_loss(table[m], table["Forest"]) for m in (CHOSEN, "S-Ensemble"))
    return Answer(
        tuned.wins,
        f"It loses on {tuned.losses}. The paper's S-Ensemble beats the forest on {paper.wins}.",
    )


def _trees() -> Answer:
    nb, tree = gains_by_base("one classifier → S-Ensemble").median()
    return Answer(
        TREE_GAINS[0 if tree < 0.1 * nb else 1 if tree < 0.5 * nb else 2],
        f"The median gain is {tree:.1f} points for trees, and {nb:.1f} for NB. But is one tree "
        "the right thing to compare with?",
    )


def _depth_for_strangers() -> Answer:
    accuracy = 100 * new_speakers()
    return Answer(
        round(accuracy["Depth 5"]),
        f"One NB gets {accuracy['Single']:.0f}% on new speakers. The deep ensemble had learnt the "
        "other slices of each test row's recording, and a new speaker has none.",
    )


QUESTIONS = {
    "against-the-forest": Question(
        "With its depth chosen on training rows, on how many of the 35 sets does the ensemble "
        "beat a random forest?",
        Scale(0, 35, "sets"),
        _against_the_forest,
    ),
    "trees": Question(
        "The S-Ensemble gains over one NB. Now build it from trees in place of NBs. How much does "
        "it gain over one tree?",
        TREE_GAINS,
        _trees,
    ),
    "depth-for-strangers": Question(
        "On the vowels with random folds, one NB gets 68%, and depth 5 gets 98%. What does depth "
        "5 get on speakers that it has never heard?",
        Scale(0, 100, "%"),
        _depth_for_strangers,
    ),
}
