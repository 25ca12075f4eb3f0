"""What a panel shows."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from textwrap import dedent, indent

import plotly.graph_objects as go


@dataclass(frozen=True)
class Picture:
    """All that a panel shows for one setting of its controls."""

    figure: go.Figure | None = None
    caption: str = ""
    """The result in a sentence or two of plain text."""
    code: str = ""
    """The few lines that print the caption's numbers."""
    disabled: Collection[str] = ()
    """The names of the controls that do not apply at this setting."""
    html: str = ""
    """Markup below the caption, such as a table. Escape any user's text that goes into it."""
    highest: Mapping[str, int] = field(default_factory=dict)
    """Where a slider ends at this setting, if that varies: further steps would show nothing new."""
    prompt: str = ""
    """What to do next, such as where to click. It follows the caption, but not on the site."""

    @property
    def words(self) -> dict[str, str]:
        caption = "\n".join(filter(None, [self.caption, self.prompt]))
        return {"caption": caption, "html": self.html, "code": self_contained(self.code)}


def self_contained(code: str) -> str:
    """Inside a function, so that pasting it overwrites none of the lesson's names."""
    body = indent(dedent(code).strip(), "    ")
    return body and f"def panel_code():\n{body}\n\n\npanel_code()"
