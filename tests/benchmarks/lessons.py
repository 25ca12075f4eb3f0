"""In JupyterLab: each lesson's Run All from a fresh kernel, and each slider's redraw.

A slider's ratio is to a stock FigureWidget at the end of the same notebook, timed before and after.

python -m tests.benchmarks.lessons [01 02 ...]
"""

import sys
from statistics import median

from tests.browser.lab import NOTEBOOK, redrawing, serving
from tests.browser.timing import STOCK, milliseconds_to_redraw
from tests.lessons.running import LESSONS

MOVES, STOCK_MOVES = 15, 7


def add_stock_widget(lab):
    add = f"""source => {{
        const notebook = {NOTEBOOK};
        notebook.model.sharedModel.addCell({{cell_type: "code", source}});
        return notebook.content.activeCellIndex = notebook.model.cells.length - 1;
    }}"""
    number = lab.page.evaluate(add, STOCK)
    lab.command("notebook:run-cell")
    return number


def time_stock(lab, number):
    cell = lab.scroll_to(number)
    cell.locator(".hm image").wait_for()
    return milliseconds_to_redraw(cell, cell.locator(".noUi-handle"), moves=STOCK_MOVES)


def enable(panel, slider):
    """Try the next entry of each menu, and then the first slider's end, until it applies."""
    for menu in panel.locator("select:enabled").all():
        if slider.locator("[disabled]").count():
            with redrawing(panel):
                menu.select_option(index=(menu.evaluate("menu => menu.selectedIndex") + 1) % 2)
            panel.page.wait_for_timeout(300)
    if slider.locator("[disabled]").count():
        with redrawing(panel):
            panel.locator(".noUi-handle").first.press("End")
        panel.page.wait_for_timeout(300)


def time_sliders(lab):
    """Each slider's median time, and the stock widget's just before and after its panel."""
    stock = add_stock_widget(lab)
    before = time_stock(lab, stock)
    for panel in lab.panels():
        times = {}
        for slider in panel.locator(".widget-slider").all():
            title = panel.locator(".rolab-title").inner_text()
            label = slider.locator(".widget-label").inner_text()
            enable(panel, slider)
            handle = slider.locator(".noUi-handle")
            times[f"{title}: {label}"] = median(milliseconds_to_redraw(panel, handle, moves=MOVES))
        after = time_stock(lab, stock) if times else before
        yield from ((name, taken, median(before + after)) for name, taken in times.items())
        before = after


if __name__ == "__main__":
    with serving() as lab:
        for lesson in (name for name in LESSONS if name.startswith(tuple(sys.argv[1:]) or "")):
            print(f"{lesson}: Run All {lab.run_lesson(lesson):.1f} s")
            ratios = []
            for name, taken, stock in time_sliders(lab):
                ratios.append(taken / stock)
                print(
                    f"    {taken / stock:.2f} = {taken:3.0f} / {stock:3.0f} ms  {name}", flush=True
                )
            if ratios:
                print(f"    {median(ratios):.2f} for the median slider", flush=True)
