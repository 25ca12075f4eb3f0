"""Lesson 01b."""

NOTEBOOK = "01b-honest-scores"
ASKS = "How good is a classifier, and how sure are we?"
