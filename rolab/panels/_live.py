"""How a panel or a question ends a cell: as a widget, which says so once its kernel has gone."""

from typing import Any

import ipywidgets as widgets
from IPython.display import publish_display_data

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
_GO_ON = (
    "This is asleep, because the lesson was stopped. To wake it, run the cells again, from the "
    "top down to this one. Your guesses and code are kept."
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


class Live:
    widget: widgets.Widget

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        view = {"version_major": 2, "version_minor": 0, "model_id": self.widget.model_id}
        return {WIDGET_VIEW: view, "text/html": UNTRUSTED, "text/plain": repr(self)}

    def _ipython_display_(self) -> None:
        publish_display_data(self._repr_mimebundle_())
        publish_display_data({"text/html": ASLEEP})
