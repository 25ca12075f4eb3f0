"""Predict, then see: the student commits to a guess before the result is computed."""

from collections.abc import Callable
from contextlib import suppress
from html import escape
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets as widgets

from rolab._colours import BLUE, translucent
from rolab._underflow import underflow_allowed
from rolab.course.content import Question, Scale
from rolab.course.markup import prose
from rolab.panels import controls
from rolab.panels._live import Live
from rolab.panels._panel import in_words
from rolab.panels._view import KEYS_SCRIPT, STYLE


class _Commit(anywidget.AnyWidget):
    _esm = KEYS_SCRIPT + Path(__file__).with_name("_commit.js").read_text(encoding="utf-8")
    _css = STYLE


def worded(question: Question, value: Any) -> str:
    """A guess or an answer, as HTML."""
    if not isinstance(scale := question.choices, Scale):
        return prose(value)
    return escape(scale.worded(value))


class Prediction(Live):
    """A question on screen. `save` stores a guess, and returns any trouble in words."""

    def __init__(self, question: Question, guess: Any, save: Callable[[Any], str]) -> None:
        self.question, self._save = question, save
        self.button = _Commit()
        self.button.on_msg(lambda _button, news, _buffers: self.commit(news["shown"]))
        self.result = widgets.HTML().add_class("rolab-reveal")
        if isinstance(scale := question.choices, Scale):
            label = f"My guess ({scale.unit})" if scale.unit else "My guess"
            self.control = controls.slider(label, scale.low, scale.high, scale.low, step=scale.step)
            self.control.layout.max_width = "480px"
        else:
            self.control = widgets.RadioButtons(options=scale, value=None, layout={"width": "auto"})
        prompt = widgets.HTML(f'<div style="font-size:14px;line-height:1.5">{self._prompt()}</div>')
        self.widget = widgets.VBox([prompt, self.control, self.button, self.result])
        self.widget.add_class("rolab-question")
        if question.offers(guess):
            self.control.value = guess
            self._reveal()

    def commit(self, shown: str | int) -> None:
        """Store what the page shows: the text of a scale's readout, or the place of an option."""
        if self.control.disabled:  # a guess is final
            return
        try:
            guess = self._guess_in(shown)
        except ValueError as trouble:
            self.result.value = f"<em>{escape(str(trouble))}</em>"
        else:
            self.control.value = guess
            self._reveal(self._save(guess))

    def _guess_in(self, shown: str | int) -> Any:
        if not isinstance(scale := self.question.choices, Scale):
            if shown == -1:
                raise ValueError("Choose one of the options first.")
            return scale[int(shown)]
        kind = type(self.control.value)
        text = str(shown).strip().removesuffix(scale.unit)
        with suppress(ValueError):
            if scale.low <= (number := kind(text.replace("−", "-"))) <= scale.high:
                return number
        whole = "whole " if kind is int else ""
        raise ValueError(f"Your guess must be a {whole}number from {scale.low} to {scale.high}.")

    def _prompt(self) -> str:
        return f"<b>Predict, then see.</b> {prose(self.question.prompt)}"

    @underflow_allowed()
    def _reveal(self, trouble: str = "") -> None:
        self.control.disabled = True
        self.button.layout.display = "none"
        self.result.value = "<em>Working it out…</em>"
        guess = self.control.value
        try:
            answer = self.question.answer()
            text = (
                f"You said: <b>{worded(self.question, guess)}</b><br>"
                f"The result: <b>{worded(self.question, answer.value)}</b>"
                f"{' ✓' if guess == answer.value else ''}<br>{prose(answer.explanation)}"
            )
        except Exception as problem:  # a widget's callback has nowhere else to be seen
            text = f'<span class="rolab-error">{escape(in_words(problem))}</span>'
        style = f"background:{translucent(BLUE, 0.1)};padding:8px;font-size:14px;line-height:1.5"
        note = f"<br><em>{escape(trouble)}</em>" if trouble else ""
        self.result.value = f'<div style="{style}">{text}{note}</div>'

    def __repr__(self) -> str:
        return f"[Predict, then see] {self.question.prompt}"
