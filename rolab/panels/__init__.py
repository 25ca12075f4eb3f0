"""Controls wired to plots."""

from rolab._advice import worded_by
from rolab.panels import controls
from rolab.panels._panel import Panel, Report, show
from rolab.panels._picture import Picture
from rolab.panels._upload import Upload

__all__ = ["Panel", "Picture", "Report", "Upload", "controls", "show", "worded_by"]
