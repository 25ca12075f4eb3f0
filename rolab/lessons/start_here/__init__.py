"""Lesson 00."""

NOTEBOOK = "00-start-here"
ASKS = "Does it all work here?"
