"""The class at a glance. None of its words is a student's, so it can be projected."""

import itertools
from collections import Counter
from textwrap import wrap
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from rolab.course.content import Answer, Exercise, Question, Scale
from rolab.course.syllabus import Outline, Syllabus
from rolab.datasets.summary import count
from rolab.grading.class_progress import Handed
from rolab.plots.theme import BLUE, GREEN, as_text, axis, figure, named_rows, upright
from rolab.reports.page import Page

SLIPS_SHOWN = 3
MOST_BARS = 25  # on a scale
LABEL_WIDTH = 45  # characters
ROW_HEIGHT = 56  # pixels


def class_page(handed: list[Handed], syllabus: Syllabus) -> Page:
    students = [each for each in handed if not each.problem]
    page = Page("The class at a glance")
    summary = f"From the progress files of {count(len(students), 'student')}."
    if unread := len(handed) - len(students):
        summary += f" {unread} more could not be read: see progress.csv."
    page.paragraph(summary)
    for lesson in syllabus.lessons.values():
        begun = [each for each in students if any(each.lessons.get(lesson.name, {}).values())]
        if not begun:
            continue
        page.heading(f"{lesson.name}: begun by {len(begun)} of {len(students)}")
        try:
            _add_exercises(page, lesson, begun)
            _add_guesses(page, lesson, begun)
        except Exception as problem:  # the lesson's own code, which must not stop the others'
            page.warning(f"This lesson's code stopped with {type(problem).__name__}: {problem}")
    return page


def _add_exercises(page: Page, lesson: Outline, students: list[Handed]) -> None:
    rows, slips = [], []
    for name in lesson.exercises:
        statuses = Counter(each.status(lesson.name, name) for each in students)
        rows.append((name, statuses["tried"] + statuses["passed"], statuses["passed"]))
        made = [each.saved(lesson.name, "failed").get(name) for each in students]
        if any(made):
            slips += [(name, *slip) for slip in _commonest(lesson.exercise(name), made)]
    if rows:
        page.table(pd.DataFrame(rows, columns=["exercise", "tried", "passed"]))
    if slips:
        table = pd.DataFrame(slips, columns=["exercise", "what the check told them", "students"])
        page.table(table, caption="The commonest slips, also of students who went on to pass.")


def _commonest(exercise: Exercise, made: list[Any]) -> list[tuple[str, int]]:
    """`made` has each student's slips. Only those that the exercise knows today are counted."""
    lists = [slips for slips in made if isinstance(slips, list)]
    counts = Counter({slip: sum(slip in slips for slips in lists) for slip in exercise.known_slips})
    return (+counts).most_common(SLIPS_SHOWN)


def _add_guesses(page: Page, lesson: Outline, students: list[Handed]) -> None:
    for name in lesson.questions:
        saved = [each.saved(lesson.name, "guesses").get(name) for each in students]
        if all(guess is None for guess in saved):
            continue
        question = lesson.question(name)
        if guesses := [guess for guess in saved if question.offers(guess)]:
            page.heading(question.prompt, level=3)
            _add_question(page, question, question.answer(), guesses)


def _add_question(page: Page, question: Question, answer: Answer, guesses: list[Any]) -> None:
    made = count(len(guesses), "guess")
    if isinstance(scale := question.choices, Scale):
        median, result = scale.worded(float(np.median(guesses))), scale.worded(float(answer.value))
        drawn = _histogram(scale, float(answer.value), guesses)
        caption = f"The median of {made} is {median}. The answer is {result}."
    else:
        drawn = _bars(list(scale), str(answer.value), guesses)
        caption = f"Of {made}, {guesses.count(answer.value)} gave the answer."
    page.figure(drawn, caption=f"{caption} {answer.explanation}")


def _bars(options: list[str], answer: str, guesses: list[str]) -> go.Figure:
    bars = {
        "type": "bar",
        "orientation": "h",
        "x": [guesses.count(option) for option in options],
        "y": list(range(len(options))),
        "text": ["the answer" if option == answer else "" for option in options],
        "textposition": "outside",
        "cliponaxis": False,
        "marker": {"color": [GREEN if option == answer else BLUE for option in options]},
        "hoverinfo": "x",
    }
    labels = ["<br>".join(map(as_text, wrap(option, LABEL_WIDTH))) for option in options]
    return figure(
        [bars],
        xaxis=_students_axis(max(map(guesses.count, options))),
        yaxis=named_rows(options) | {"ticktext": labels},
        margin={"t": 10, "r": 90},
        height=ROW_HEIGHT * (len(options) + 1),
    )


def _histogram(scale: Scale, answer: float, guesses: list[float]) -> go.Figure:
    """The bars stand on round numbers, which people tend to guess."""
    widths = (scale.step * size * 10**power for power in itertools.count() for size in (1, 2, 5))
    width = next(each for each in widths if (scale.high - scale.low) / each <= MOST_BARS)
    places, counts = np.unique(np.rint(np.array(guesses) / width), return_counts=True)
    bars = {
        "type": "bar",
        "x": (width * places).tolist(),
        "y": counts.tolist(),
        "width": 0.9 * width,
        "marker": {"color": BLUE},
        "hoverinfo": "x+y",
    }
    title = f"guess ({scale.unit})" if scale.unit else "guess"
    label = {"x": answer, "y": 1, "yref": "y domain", "yanchor": "bottom", "text": "the answer"}
    return figure(
        [bars],
        xaxis=axis(as_text(title), range=[scale.low - width, scale.high + width]),
        yaxis=_students_axis(counts.max()),
        shapes=[upright(answer, color=GREEN, width=3)],
        annotations=[label],
        margin={"t": 25, "r": 40},
        height=260,
    )


def _students_axis(most: int) -> dict[str, Any]:
    """Its ticks are whole numbers."""
    return axis("students", tick0=0, dtick=int(np.ceil(most / 5)))
