"""The panel that moves on the site's front page, in words that need no lesson."""

from functools import cache

from lessons._shared.growing import Growing
from lessons._shared.regions import DASHED, GRID, boundary, planes, points, shading
from lessons._shared.toys import train_and_test
from rolab.panels import Panel, Picture, controls
from rolab.plots.theme import figure

PATTERNS = {"pinwheel": "pinwheel", "chequerboard": "figure-1", "moons": "moons"}
MOST = 20


def panel() -> Panel:
    growing = cache(Growing)

    def draw(name: str, size: int) -> Picture:
        grown = growing(name, "linear", 0)
        newest, together, accuracy = grown.up_to(size)
        cut = boundary(grown.members[size - 1].side(GRID), dash=DASHED)
        examples = points(train_and_test(name)[0], 1)
        layout = planes([f"Classifier {size} alone", f"The average of {size}"], height=320)
        for axis in ("xaxis", "xaxis2", "yaxis", "yaxis2"):
            layout[axis]["visible"] = False
        layout["margin"] |= {"l": 0, "r": 0, "b": 8}
        return Picture(
            figure([shading(newest), cut, shading(together, 1), *examples], **layout),
            f"The average is right on {accuracy:.0%} of new cases.",
        )

    knobs = {
        "name": controls.choice("Pattern", PATTERNS),
        "size": controls.Player("Classifiers", 1, MOST, MOST),
    }
    return Panel("", draw, knobs)
