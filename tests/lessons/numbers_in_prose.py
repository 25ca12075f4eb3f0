"""Read the numbers out of a lesson's Markdown, and hold them against its claims.

A claim is a phrase that the text has once, and then the values of the numbers after it. `...`
stands for a number that is no result.
"""

import re

NUMBER = re.compile(r"(?<![\w.])[−+-]?\d+(?:,\d{3})*(?:\.\d+)?")
NEVER_A_RESULT = re.compile(r"[−+-]?\d|0\d|19[5-9]\d|20[0-2]\d")  # a digit, a lesson, a year


def plain(markdown):
    text = markdown.partition("## Further reading")[0].replace("{,}", ",")
    return " ".join(re.sub(r"\]\(.*?\)|\*\*|\[", "", text).split())


def claimed(text, claims):
    """Each number that a claim covers, as a match in `text`, with its value."""
    for phrase, *values in claims:
        assert text.count(phrase) == 1, f"{phrase!r} is in the text {text.count(phrase)} times"
        numbers = NUMBER.finditer(text, text.index(phrase) + len(phrase))
        yield from ((next(numbers), value) for value in values)


def as_number(written):
    return float(written.replace(",", "").replace("−", "-"))


def wrong(text, claims):
    def agrees(written, value):
        half_a_step = 0.5 * 10 ** -len(written.partition(".")[2])
        return abs(as_number(written) - value) <= half_a_step + 1e-9

    return [
        f"{_in_context(number)} should be {value:.6g}"
        for number, value in claimed(text, claims)
        if value is not ... and not agrees(number[0], value)
    ]


def unclaimed(text, claims, given):
    covered = {number.start() for number, _ in claimed(text, claims)}
    return [
        _in_context(number)
        for number in NUMBER.finditer(text)
        if not (number.start() in covered or number[0] in given)
        and not NEVER_A_RESULT.fullmatch(number[0])
    ]


def _in_context(number):
    return f"{number.string[max(number.start() - 45, 0) : number.start()]}«{number[0]}»"
