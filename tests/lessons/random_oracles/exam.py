from math import dist

WORKING = {
    "02.1": lambda a, b, c, d, x, y: [dist((a, b), (x, y)) ** 2, dist((c, d), (x, y)) ** 2],
    "02.2": lambda n: [2 * n, n],
}
