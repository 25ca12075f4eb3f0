"""Lesson 05."""

NOTEBOOK = "05-why-oracles-work"
ASKS = "Better members, or more varied ones?"
