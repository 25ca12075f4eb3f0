"""Lesson 06c."""

NOTEBOOK = "06c-beyond-the-paper"
ASKS = "What did the paper not try?"
