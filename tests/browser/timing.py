"""The time from a slider's move to the new picture, on the page's own clock."""

ENDS = """e => (e.type === "range" ? [0, e.value, e.max]
    : [e.ariaValueMin, e.ariaValueNow, e.ariaValueMax]).map(Number)"""

# A stock FigureWidget that swaps a ready heatmap: the yardstick for our sliders.
STOCK = """
import ipywidgets, numpy as np, plotly.graph_objects as go
def stock_widget():
    x = np.linspace(-3, 3, 100)
    ready = [np.sin(x[:, None] * x + shift) for shift in range(51)]
    stock = go.FigureWidget(go.Heatmap(z=ready[25]))
    slider = ipywidgets.IntSlider(25, 1, 50)
    slider.observe(lambda change: stock.data[0].update(z=ready[change.new]), "value")
    return ipywidgets.VBox([slider, stock])
stock_widget()
"""

# A panel counts its finished drawings; a stock FigureWidget's new picture is a new heatmap image.
START_THE_CLOCK = """element => {
    window.redrawn = new Promise((resolve, reject) => {
        let start;
        addEventListener("keydown", () => start = performance.now(), {capture: true, once: true});
        const sign = element.querySelector(".rolab-view") ? {attributeFilter: ["data-drawn"]} : {};
        new MutationObserver((changes, observer) => {
            const isNew = changes.some(c => ["data-drawn", "href"].includes(c.attributeName));
            if (!start || !isNew) return;
            observer.disconnect();
            requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
        }).observe(element, {subtree: true, attributes: true, ...sign});
        setTimeout(() => reject(new Error("The slider drew nothing.")), 60000);
    });
}"""


def milliseconds_to_redraw(element, handle, *, moves):
    """Step the slider with an arrow key, and time each step until it is painted.

    It goes towards its further end, so each value is new, until it gets there and turns.
    """

    def place():
        low, now, high = handle.evaluate(ENDS)
        return (now - low) / (high - low)

    key, times = "ArrowLeft" if place() > 0.5 else "ArrowRight", []
    for _ in range(moves):
        key = {0: "ArrowRight", 1: "ArrowLeft"}.get(place(), key)
        element.page.wait_for_timeout(250)
        element.evaluate(START_THE_CLOCK)
        handle.press(key)
        times.append(element.page.evaluate("redrawn"))
    return times
