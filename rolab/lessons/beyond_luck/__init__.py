"""Lesson 06b."""

NOTEBOOK = "06b-beyond-luck"
ASKS = "Could the league table be luck?"
