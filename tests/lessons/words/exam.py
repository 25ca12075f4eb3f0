WORKING = {
    "01c.1": lambda v, n, k: [k + 1, n + v, (k + 1) / (n + v)],
    "01c.2": lambda p, s, h: [
        p / (1 - p),
        s / h,
        odds := p / (1 - p) * (s / h) ** 2,
        odds / (1 + odds),
    ],
}
