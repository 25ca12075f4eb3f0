from math import dist

import numpy as np


def side_and_cut(*numbers):
    u, v, x = np.reshape(numbers, (3, 2))

    def lead(place):
        return dist(place, u) ** 2 - dist(place, v) ** 2

    origin = lead((0, 0))
    slopes = [lead((1, 0)) - origin, lead((0, 1)) - origin]
    return [dist(x, u) ** 2, dist(x, v) ** 2, *slopes, -origin]


WORKING = {
    "02.1": side_and_cut,
    "02.2": lambda *p: [2 * len(p), len(p), np.mean(p)],
}
