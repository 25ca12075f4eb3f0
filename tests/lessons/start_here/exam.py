WORKING = {
    "00.1": lambda k, n: [k, n, 100 * k / n, 100 - 100 * k / n],
    "00.2": lambda a, b, _: [a, a + b, 100 * a / (a + b)],
}
