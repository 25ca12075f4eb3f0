"""Equations as MathML, which browsers draw themselves. MathJax would need the network."""

import re

from latex2mathml.converter import convert

# The converter leaves out the space that TeX puts round these, and stretches every bar.
SPACED = {r"\\(log|ln|max)(?=[ \\])": r"\\\1\\,", r"\\iff": r"\\;\\iff\\;"}


def mathml(tex: str, *, is_block: bool) -> str:
    for command, spaced in SPACED.items():
        tex = re.sub(command, spaced, tex)
    markup = convert(tex, display="block" if is_block else "inline")
    return re.sub(r"<mo[^>]*>(&#x02016;|&#x0007C;)<", r'<mo stretchy="false">\1<', markup)
