"""The algorithms, one to a file.

Each model learns in `_fit`, from a `view`: the training rows, with a weight for each. It answers in
`_scores` or `_proba`, with an array of (rows, classes). The public `fit`, `predict` and
`predict_proba` are inherited from `_plumbing`: they turn a table into arrays and call those two.
"""
