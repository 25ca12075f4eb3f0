"""The ensemble panel, live and recorded, against a stock FigureWidget that swaps a ready heatmap.

Every move of the live panel goes to a size that it has not shown.

python -m tests.benchmarks.slider_to_picture SITE       a site that has lesson 02
"""

import sys
from pathlib import Path
from statistics import median

from tests.browser.lab import serving
from tests.browser.site import offline_page, started
from tests.browser.timing import STOCK, milliseconds_to_redraw

OURS = """
from lessons.random_oracles import panels
panel = panels.ensemble()
panel.set(size=1)
panel
"""

if __name__ == "__main__":
    with serving() as lab, offline_page(lab.page.context.browser) as page:
        page.goto(Path(sys.argv[1], "notebooks", "02-random-oracles.html").resolve().as_uri())
        recorded = started(page.locator("[data-recording]", has_text="Your ensemble"))
        lab.run_cells("benchmark", OURS, STOCK)
        times = {"live": [], "stock": [], "recorded": []}
        for _ in range(4):  # in turn, so that a busy spell hits all alike
            for number, name in enumerate(["live", "stock"]):
                cell = lab.scroll_to(number)
                cell.locator("image").first.wait_for()
                times[name] += milliseconds_to_redraw(cell, cell.locator(".noUi-handle"), moves=6)
            slider = recorded.locator("[type=range]")
            times["recorded"] += milliseconds_to_redraw(recorded, slider, moves=6)
    print("Slider to new picture, as the median of 24 moves:")
    for name, taken in times.items():
        print(
            f"{name}: {median(taken):.0f} ms, {median(taken) / median(times['stock']):.2f} of stock"
        )
