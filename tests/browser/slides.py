"""Stepping through the open lesson's slides, as a lecturer does."""

from contextlib import contextmanager

from tests.browser.lab import NOTEBOOK

SHOWN = """() => [...document.querySelectorAll(".jp-Cell.jp-deck-mod-onscreen")]
    .map(cell => Number(cell.dataset.windowedListIndex))"""


@contextmanager
def presenting(lab):
    lab.page.evaluate(f"{NOTEBOOK}.content.activeCellIndex = 0")
    lab.command("deck:start")
    try:
        yield _slides(lab)
    finally:
        lab.command("deck:stop")


def _slides(lab):
    """The locator of each slide's cells, in turn."""
    cells = lab.page.evaluate(f"{NOTEBOOK}.model.toJSON().cells")
    kinds = [cell["metadata"].get("slideshow", {}).get("slide_type") for cell in cells]
    for first in (number for number, kind in enumerate(kinds) if kind == "slide"):
        for _ in lab.page.evaluate(SHOWN) if first else []:  # a step for each cell of the last one
            lab.command("deck:forward")
        lab.page.wait_for_function(f"({SHOWN})()[0] === {first}")
        yield lab.page.locator(".jp-Cell.jp-deck-mod-onscreen")
