"""Words for captions."""


def counted(n: int, noun: str) -> str:
    """counted(1, "row") is "1 row"; counted(2, "row") is "2 rows"."""
    return f"{n} {noun}" if n == 1 else f"{n} {noun}s"
