"""Equations as MathML, which browsers draw themselves. MathJax would need the network."""

import re

from latex2mathml.converter import convert

# The converter leaves out the space that TeX puts round these, and stretches every bar.
SPACED = {r"\\(log|ln|max)(?=[ \\])": r"\\\1\\,", r"\\iff": r"\\;\\iff\\;"}
BAR = 'stretchy="false" lspace="0.05em" rspace="0.05em"'


def mathml(tex: str, *, is_block: bool) -> str:
    for command, spaced in SPACED.items():
        tex = re.sub(command, spaced, tex)
    try:
        markup = convert(
            tex.replace("{aligned}", "{align*}"), display="block" if is_block else "inline"
        )
    except Exception:  # the converter's errors have no common kind
        raise ValueError(f"This equation cannot be read: {tex.strip()}") from None
    markup = re.sub(
        r"(?<=<mtext>).*?(?=</mtext>)", lambda text: text[0].replace("<", "&lt;"), markup
    )
    markup = markup.replace("<mi>&#x000B1;</mi>", "<mo>&#x000B1;</mo>")  # so that ± is spaced
    return re.sub(r"<mo[^>]*>(&#x02016;|&#x0007C;)<", rf"<mo {BAR}>\1<", markup)
