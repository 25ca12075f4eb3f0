"""Lesson 07b."""

NOTEBOOK = "07b-audit-a-paper"
ASKS = "Does the 2015 paper's conclusion hold?"
