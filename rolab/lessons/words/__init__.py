"""Lesson 01c."""

NOTEBOOK = "01c-words"
ASKS = "How does a spam filter work?"
