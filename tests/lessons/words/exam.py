import math

WORKING = {
    "01c.1": lambda v, n, k: [k + 1, n + v, (k + 1) / (n + v)],
    "01c.2": lambda p, s, h: [
        1,
        (1 - p) / p,
        s / h,
        odds := p / (1 - p) * (s / h) ** 2,
        odds / (1 + odds),
    ],
    "01c.3": lambda z, each: [copies := math.ceil(z / -each), z + copies * each],
}
