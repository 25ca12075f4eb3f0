"""Lesson 03."""

NOTEBOOK = "03-bagging"
ASKS = "Why does Bagging do nothing for Naive Bayes?"
