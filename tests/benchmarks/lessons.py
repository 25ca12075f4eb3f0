"""In JupyterLab: each lesson's Run All from a fresh kernel, and each slider's redraw.

python -m tests.benchmarks.lessons [01 02 ...]
"""

import sys
from statistics import median

from playwright.sync_api import Error

from tests.browser.lab import serving
from tests.browser.timing import milliseconds_to_redraw
from tests.lessons.running import LESSONS

if __name__ == "__main__":
    with serving() as lab:
        for lesson in (name for name in LESSONS if name.startswith(tuple(sys.argv[1:]) or "")):
            print(f"{lesson}: Run All {lab.run_lesson(lesson):.1f} s")
            for panel in lab.panels():
                for slider in panel.locator(".widget-slider").all():
                    title = panel.locator(".rolab-title").inner_text()
                    label = slider.locator(".widget-label").inner_text()
                    if slider.locator("[disabled]").count():
                        print(f"    {'off':>7}  {title}: {label}")
                        continue
                    handle = slider.locator(".noUi-handle")
                    try:
                        times = milliseconds_to_redraw(panel, handle, moves=6)
                    except Error as problem:
                        print(f"    {problem.message.splitlines()[0]}  {title}: {label}")
                        continue
                    print(f"    {median(times):4.0f} ms  {title}: {label}", flush=True)
