"""Lesson 04b."""

NOTEBOOK = "04b-more-ensembles"
ASKS = "How else can members be made to differ?"
