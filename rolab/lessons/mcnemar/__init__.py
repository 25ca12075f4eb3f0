"""Lesson 07."""

NOTEBOOK = "07-mcnemar"
ASKS = "Is this difference real?"
