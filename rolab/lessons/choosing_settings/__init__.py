"""Lesson 05b."""

NOTEBOOK = "05b-choosing-settings"
ASKS = "If one cut helps, why not cut again, and how do I choose how often?"
