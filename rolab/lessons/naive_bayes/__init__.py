"""Lesson 01."""

NOTEBOOK = "01-naive-bayes"
ASKS = "When does a false assumption cost nothing, and when a lot?"
