WORKING = {
    "01.1": lambda p, a, b, c, d: [
        p,
        a,
        c,
        i := p * a * c,
        1 - p,
        b,
        d,
        w := (1 - p) * b * d,
        i / (i + w),
    ],
    "01.2": lambda k, *n: [n[-1] + 1, sum(n) + k, (n[-1] + 1) / (sum(n) + k)],
    "01.3": lambda p: [odds := p / (1 - p), odds**2, odds**2 / (1 + odds**2)],
}
