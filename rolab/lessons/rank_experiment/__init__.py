"""Lesson 06."""

NOTEBOOK = "06-rank-experiment"
ASKS = "Which of 30 methods is best on 35 data sets?"
