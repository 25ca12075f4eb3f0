"""Lesson 01."""

NOTEBOOK = "01-naive-bayes"
ASKS = "How can a false assumption classify so well?"
