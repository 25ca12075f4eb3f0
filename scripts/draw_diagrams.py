"""Draw each lesson's diagram.svg from its diagram.dot, in one style. It needs Graphviz's `dot`."""

import re
import subprocess
from pathlib import Path

LESSONS = Path(__file__).parents[1] / "notebooks" / "lessons"
# White behind, to suit a dark theme too. Wider than 576 points, its text is too small on a slide.
STYLE = """
    rankdir=LR bgcolor=white pad=0.15 nodesep=0.2 ranksep=0.35
    node [shape=box style="rounded,filled" fillcolor="#e6f1f8" color="#0072b2"
          fontname=Helvetica fontsize=12 margin="0.14,0.07"]
    edge [color="#555555" fontname=Helvetica fontsize=12 arrowsize=0.7]
"""

if __name__ == "__main__":
    for file in LESSONS.glob("*/diagram.dot"):
        source = file.read_text("utf-8").replace("digraph {", "digraph {" + STYLE, 1)
        svg = subprocess.check_output(["dot", "-Tsvg"], input=source, encoding="utf-8")
        file.with_suffix(".svg").write_text(re.sub(r"(?s)<!--.*?-->\n", "", svg), encoding="utf-8")
