"""What students might answer in lesson 00, and what its question must reveal."""

REVEALS = {"straight-cut": (95, 100)}
WRONG = {
    "accuracy": [
        (lambda truth, predicted: sum(truth == predicted), "number of right answers"),
        (lambda truth, predicted: 1 - (truth == predicted).mean(), "error rate"),
        (lambda truth, predicted: print((truth == predicted).mean()), "`return`"),
    ]
}
RIGHT = {"accuracy": [lambda t, p: sum(a == b for a, b in zip(t, p, strict=True)) / len(t)]}
