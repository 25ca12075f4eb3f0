"""Ways to get at the results that the lessons' claims quote."""

import re
from functools import cache

import rolab
from lessons._shared.stored_ranks import stored_scores, with_baselines


def caption(run, title, *, press_run=False, **values):
    """What the first panel whose title starts so says, at this setting."""
    panel = next(panel for panel in run.panels if panel.title.startswith(title))
    start = panel.values
    panel.set(**values)
    if press_run:
        panel.run()
    text = panel.picture.caption
    panel.set(**start)
    return text


def percents(run, title, **values):
    return [float(n) for n in re.findall(r"([\d.]+)%", caption(run, title, **values))]


def decimals(run, title, **values):
    return [float(n) for n in re.findall(r"[-+]?\d+\.\d+", caption(run, title, **values))]


@cache
def _tables():
    return 100 * stored_scores(), 100 * with_baselines()


def lead(a, b):
    """Points by which a leads b on each of the 35 sets. A baseline has only the first repeat."""
    ten_repeats, first_repeat = _tables()
    scores = ten_repeats if {a, b} <= set(ten_repeats) else first_repeat
    return (scores[a] - scores[b]).round(9)


def place_in_paper(method):
    return rolab.paper_ranks(2)["rank"].rank()[method]
