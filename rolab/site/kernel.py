"""In a kernel that runs a lesson for the site: figures, panels and guesses show as plain data."""

from functools import partial
from pathlib import Path
from typing import Any

from IPython import get_ipython
from IPython.display import publish_display_data
from plotly.graph_objects import Figure

from rolab.course.content import Scale
from rolab.course.questions import Prediction, worded
from rolab.course.syllabus import PACKAGE, Syllabus, make_importable
from rolab.panels import Panel, show
from rolab.site.recording import record

BLOCK = "application/vnd.rolab.block+json"


def start(lesson: str, recordings: str) -> None:
    make_importable(Path(PACKAGE).resolve())
    blocks = {
        Panel: partial(record, folder=Path(recordings)),
        Prediction: partial(_guess, lesson),
        Figure: lambda figure: record(show(figure), Path(recordings)),
    }
    formatter = get_ipython().display_formatter.ipython_display_formatter
    for kind, block in blocks.items():
        formatter.for_type(
            kind, lambda shown, block=block: publish_display_data({BLOCK: block(shown)})
        )


def _guess(lesson: str, prediction: Prediction) -> dict[str, Any]:
    outline = Syllabus(Path.cwd())[lesson]
    question = prediction.question
    answer = question.answer()
    is_scale = isinstance(question.choices, Scale)
    return {
        "kind": "guess",
        "name": next(name for name in outline.questions if outline.question(name) is question),
        "prompt": question.prompt,
        "scale": vars(question.choices) if is_scale else None,
        "options": [] if isinstance(question.choices, Scale) else list(question.choices),
        "right": answer.value if isinstance(answer.value, str) else float(answer.value),
        "result": worded(question, answer.value),
        "explanation": answer.explanation,
    }
