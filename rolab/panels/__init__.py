"""Controls wired to plots. Each lesson's own panels are in rolab.lessons.NAME.panels."""

from rolab.panels import controls
from rolab.panels._panel import Panel, Report, show
from rolab.panels._picture import Picture

__all__ = ["Panel", "Picture", "Report", "controls", "show"]
