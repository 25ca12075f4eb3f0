from scipy.optimize import brentq


def _inspection(sound, faulty):
    crossing = brentq(lambda p: sound * (1 - p) - faulty * p, 0, 1)
    return [sound, 1, faulty, sound, sound + faulty, crossing]


WORKING = {
    "08.1": _inspection,
    "08.2": lambda lead, half_width, _: [lead - half_width, lead + half_width],
}
