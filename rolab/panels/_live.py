"""How a panel or a question ends a cell: as a widget, or on the static site as plain HTML."""

import os
from typing import Any

import ipywidgets as widgets
from IPython.display import publish_display_data

_GO_ON = (
    "This is asleep, because the lesson was stopped. To go on, click the cell where you left off, "
    "and choose Run ▸ Run All Above Selected Cell. Your guesses and your code are kept."
)
# Saved with the notebook, and seen only in place of a widget whose kernel has gone. A wider :has()
# than this one would slow every redraw on the page.
_LOST = ".jp-OutputArea-output.jupyter-widgets:not(:has(> *))"
ASLEEP = f"""<style>
{_LOST} {{ visibility: hidden; font-size: 0 }}
{_LOST}::after, .widget-vbox.jupyter-widgets-disconnected::after {{
  content: "{_GO_ON}";
  visibility: visible; display: block; padding: 8px 12px; font-size: 14px; white-space: normal;
  color: var(--jp-content-font-color1); background: rgba(230, 159, 0, 0.15);
}}
</style>"""
# Jupyter shows no widget and no style in a notebook that was saved on another computer.
UNTRUSTED = f"<p><em>{_GO_ON}</em></p>"
LIVE_LINK = "rolab:live"


def is_static() -> bool:
    """Is the notebook being run for the static site, where no kernel will answer a control?"""
    return os.environ.get("ROLAB_STATIC") == "1"


def needs_a_kernel(what: str) -> str:
    """For the site, whose build gives the link its address."""
    return f'<p class="rolab-note">{what} <a href="{LIVE_LINK}">Open the live lesson</a>.</p>'


class Live:
    widget: widgets.Widget

    def _as_html(self) -> str:
        raise NotImplementedError

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        if is_static():
            return {"text/html": self._as_html(), "text/plain": repr(self)}
        return {**self.widget._repr_mimebundle_(), "text/html": UNTRUSTED, "text/plain": repr(self)}

    def _ipython_display_(self) -> None:
        publish_display_data(self._repr_mimebundle_())
        if not is_static():
            publish_display_data({"text/html": ASLEEP})
