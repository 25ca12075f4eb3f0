WORKING = {
    "00.1": lambda k, n: [k, n, 100 * k / n, 100 - 100 * k / n],
    "00.2": lambda n, m, p, q: [
        a := n * p / 100,
        b := m * q / 100,
        a + b,
        n + m,
        100 * (a + b) / (n + m),
    ],
}
