"""For `pytest --nbval notebooks`. The lessons store only their text, so only text is compared."""


def pytest_collectstart(collector):
    if hasattr(collector, "skip_compare"):
        collector.skip_compare += ("text/html", "text/markdown")
