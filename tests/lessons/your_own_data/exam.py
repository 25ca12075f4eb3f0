WORKING = {
    "08.1": lambda a, n, b, m: [
        100 * (a + b) / (n + m),
        100 * a / n,
        100 * b / m,
        50 * (a / n + b / m),
    ],
    "08.2": lambda lead, margin, _: [lead - margin, lead + margin],
}
