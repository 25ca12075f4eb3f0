"""Lesson 08."""

NOTEBOOK = "08-your-own-data"
ASKS = "What should I use on my table?"
