"""`compare`: its doubts about a table, its test, its verdict and its report."""
