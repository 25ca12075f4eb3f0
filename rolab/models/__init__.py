"""The algorithms, one to a file.

A model learns in `_fit(data, weights, rng)`, and gives (rows, classes) probabilities in
`_proba(data)`. `data` is a table as a few named arrays: see `_data.py`. The public `fit`, `predict`
and `predict_proba` come from `_base.py`: they check a table, make `data`, and call those two.
"""
