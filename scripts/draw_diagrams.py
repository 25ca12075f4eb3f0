"""Draw the lessons' diagrams into notebooks/reference. It needs Graphviz's `dot`."""

import re
import subprocess
from pathlib import Path

FOLDER = Path(__file__).parents[1] / "notebooks" / "reference"
# White behind, to suit a dark theme too. Wider than 576 points, its text is too small on a slide.
STYLE = """
    rankdir=LR bgcolor=white pad=0.15 nodesep=0.2 ranksep=0.35
    node [shape=box style="rounded,filled" fillcolor="#e6f1f8" color="#0072b2"
          fontname=Helvetica fontsize=12 margin="0.14,0.07"]
    edge [color="#555555" fontname=Helvetica fontsize=12 arrowsize=0.7]
"""
RESULT = 'node [fillcolor="#fdf0d9" color="#b87800"]'


def folds(count: int) -> str:
    def cell(is_test: bool) -> str:
        colour, word = ("#fdd89b", "<b>test</b>") if is_test else ("#e6f1f8", "train")
        return f'<td bgcolor="{colour}" width="90">{word}</td>'

    head = "".join(f"<td>fold {fold}</td>" for fold in range(count))
    rows = "".join(
        f"<tr><td>round {test + 1}</td>{''.join(cell(f == test) for f in range(count))}</tr>"
        for test in range(count)
    )
    table = f'<table border="0" cellpadding="5"><tr><td></td>{head}</tr>{rows}</table>'
    return f'folds [shape=plain style="" label=<{table}>]'


DIAGRAMS = {
    "00-classifier": rf"""
        "training rows,\nwith their classes" -> model [label=" fit "]
        model -> "predicted\nclasses" [label=" predict "]
        "new rows" -> model
        {RESULT} {{"predicted\nclasses" "true classes\nof the new rows"}} -> accuracy""",
    "01-naive-bayes": f"""
        rankdir=TB "vote on bill 1" "vote on bill 2" "…" "vote on bill 16"
        {RESULT} "class: the party" -> {{"vote on bill 1" "vote on bill 2" "…" "vote on bill 16"}}
        """,
    "01b-folds": folds(4),
    "01c-words": rf"""
        "“Free prize,\nfree call!”" -> "free, prize,\nfree, call" [label="split"]
        "free, prize,\nfree, call" -> "call: 1, free: 2,\nlunch: 0, prize: 1" [label="count"]
        {RESULT} "call: 1, free: 2,\nlunch: 0, prize: 1" -> {{"score for spam" "score for ham"}}""",
    "02-oracle": f"""
        "a row" -> oracle
        oracle -> "first NB" [label=" True "]
        oracle -> "second NB" [label=" False "]
        {RESULT} {{"first NB" "second NB"}} -> "that NB's probabilities" """,
    "03-bagging": rf"""
        "training rows" -> {{"sample 1" "sample 2" "sample 3"}}
        "sample 1" -> "member 1" "sample 2" -> "member 2" "sample 3" -> "member 3"
        {RESULT} {{"member 1" "member 2" "member 3"}} -> "average of their\nprobabilities" """,
    "04-boosting": r"""
        train [label="train a\nmember"]
        error [label="find its\nweighted\nerror"]
        heavier [label="make its\nmistakes\nheavier"]
        "equal\nweights" -> train -> error -> "keep it,\nwith a vote" -> heavier
        heavier -> train [label="next round" constraint=false]""",
    "04b-methods": rf"""
        "how do the\nmembers differ?" -> {{"row weights" "features" "extra rows"}}
        {RESULT} "row weights" -> {{Wagging MultiBoost}} features -> "Random Subspaces"
        "extra rows" -> Decorate""",
    "05-decomposition": f"""
        "one NB" -> "the average member" [label=" members' gain "]
        {RESULT} "the average member" -> "the ensemble" [label=" team gain "]""",
    "05b-nested": rf"""
        table -> {{"outer\ntraining rows" "outer test fold"}}
        "outer\ntraining rows" -> "inner folds\nchoose a setting" -> "fit with\nthat setting"
        {RESULT} {{"fit with\nthat setting" "outer test fold"}} -> "honest\nscore" """,
    "06-ranks": rf"""
        scores [label="a score for\neach set\nand method"]
        ranks [label="a rank for\neach set\nand method"]
        "each\nfold's\naccuracy" -> scores [label="mean"]
        scores -> ranks [label="rank"]
        {RESULT} ranks -> "each\nmethod's\naverage rank" [label="mean"]""",
    "06b-test": rf"""
        p [label="p: how often would equal\nmethods be this uneven?"]
        {{"null hypothesis:\nno real difference" "the record\nthat we saw"}} -> p
        {RESULT} p -> "a difference is shown" [label=" p ≤ α "]
        p -> "not enough evidence" [label=" p > α "]""",
    "06c-beyond": rf"""
        "how can NB\nfit better?" -> {{"cut more often" "model the\ncorrelations" "use trees"}}
        {RESULT} "cut more often" -> "deeper oracles" "model the\ncorrelations" -> "LDA, QDA"
        "use trees" -> "random forest" """,
    "07-mcnemar": rf"""
        "A and B predict\nthe same rows" -> {{"both right" "only A right" "only B right"
            "both wrong"}}
        {RESULT} {{"only A right" "only B right"}} -> "binomial test" """,
    "07b-audit": r"""
        "a significant\nresult" -> {"1. What is in the table?" "2. Which part did the work?"
            "3. Were there enough rows?" "4. Would it happen again?" "5. Is it a false alarm?"}
        -> stands stands [label="what still\nstands" fillcolor="#fdf0d9"]""",
    "08-steps": rf"""
        "1. See how\nit was read" -> "2. Compare\nmethods" -> "3. Read\nthe verdict"
        -> "4. Doubt it" {RESULT} "4. Doubt it" -> "your\nconclusion" """,
    "09-project": r"""
        pair [label="oracle\nclassifier (02)"]
        {"NB (01)" "oracle (02, 09)"} -> pair
        -> {"average (02)" "Bagging (03)" "AdaBoost (04)"} -> test
        test [label="cross-validation\n(01b), and the\nsign test (06b)" fillcolor="#fdf0d9"]""",
}

if __name__ == "__main__":
    for name, body in DIAGRAMS.items():
        source = f"digraph {{{STYLE}{body}\n}}"
        svg = subprocess.check_output(["dot", "-Tsvg"], input=source, encoding="utf-8")
        (FOLDER / f"{name}.svg").write_text(re.sub(r"(?s)<!--.*?-->\n", "", svg), encoding="utf-8")
