"""The colours of figures, questions and checks."""

# Okabe and Ito's colour-blind-safe palette, less its black, which a dark page would swallow.
BLUE, ORANGE, GREEN, PINK = "#0072B2", "#E69F00", "#009E73", "#CC79A7"
SKY, RED, YELLOW, GREY = "#56B4E9", "#D55E00", "#C9B800", "#8A8A8A"


def translucent(colour: str, opacity: float) -> str:
    """A "#RRGGBB" colour that lets the page show through, so it suits light and dark alike."""
    red, green, blue = bytes.fromhex(colour[1:])
    return f"rgba({red},{green},{blue},{opacity})"
