"""In JupyterLab: the ensemble panel against a stock FigureWidget that swaps a ready heatmap.

The panel fits 25 members on 400 points and scores a 100 × 100 grid at every move.

python -m tests.benchmarks.slider_to_picture
"""

from statistics import median

from tests.browser.lab import serving
from tests.browser.timing import milliseconds_to_redraw

OURS = """
from rolab.lessons.random_oracles import panels as random_oracles
panel = random_oracles.ensemble()
panel.set(size=26)  # the slider will step between 25 and 26
panel
"""
STOCK = """
import ipywidgets, numpy as np, plotly.graph_objects as go
x = np.linspace(-3, 3, 100)
ready = [np.sin(x[:, None] * x + shift) for shift in range(51)]
stock = go.FigureWidget(go.Heatmap(z=ready[25]))
slider = ipywidgets.IntSlider(25, 1, 50)
slider.observe(lambda change: stock.data[0].update(z=ready[change.new]), "value")
ipywidgets.VBox([slider, stock])
"""

if __name__ == "__main__":
    with serving() as lab:
        lab.run_cells("benchmark", OURS, STOCK)
        times = {"rolab panel": [], "stock FigureWidget": []}
        for _ in range(5):  # in turn, so that a busy spell hits both alike
            for number, taken in enumerate(times.values()):
                cell = lab.scroll_to(number)
                cell.locator(".hm image").first.wait_for()
                taken += milliseconds_to_redraw(cell, cell.locator(".noUi-handle"), moves=6)
    panel, stock = (median(taken) for taken in times.values())
    print(f"Slider to new picture, median of 30 moves: panel {panel:.0f} ms, stock {stock:.0f} ms")
    print(f"panel / stock = {panel / stock:.2f}")
