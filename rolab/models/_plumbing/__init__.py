"""Checking, encoding, tricks for speed, and the scikit-learn boundary."""
