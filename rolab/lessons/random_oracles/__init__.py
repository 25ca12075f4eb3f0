"""Lesson 02."""

NOTEBOOK = "02-random-oracles"
ASKS = "Can a split that ignores the labels help?"
