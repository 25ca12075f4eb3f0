"""What the results share: each prints as a sentence that could go in a report."""

import html
from dataclasses import dataclass
from typing import Any


class Sentence:
    """Makes a notebook show `str(result)`. `repr(result)` still lists the fields."""

    def _repr_mimebundle_(self, **options: Any) -> dict[str, str]:
        # A dollar in a tag of its own cannot open a formula.
        markup = html.escape(str(self)).replace("$", "<span>$</span>")
        return {"text/plain": str(self), "text/html": f"<p>{markup}</p>"}


@dataclass(frozen=True, kw_only=True)
class Verdict(Sentence):
    """The outcome of a significance test at the level alpha."""

    p_value: float
    alpha: float

    @property
    def significant(self) -> bool:
        return bool(self.p_value <= self.alpha)

    def _p(self) -> str:
        return "p < 0.001" if self.p_value < 0.001 else f"p = {self.p_value:.3g}"


@dataclass(frozen=True, kw_only=True)
class PairwiseResult(Verdict):
    """The outcome of a test between two classifiers, a and b."""

    names: tuple[str, str]

    def _lead(self) -> float:
        """Positive if a is ahead, negative if b is."""
        raise NotImplementedError

    @property
    def better(self) -> str | None:
        """The one that is ahead in this sample, perhaps by luck. None if they are level."""
        return None if self._lead() == 0 else self.names[0 if self._lead() > 0 else 1]

    @property
    def winner(self) -> str | None:
        """The better one, if its lead is significant."""
        return self.better if self.significant else None

    def _conclusion(self) -> str:
        a, b = self.names
        if self.winner is None:
            return f"No difference was shown between {a} and {b} at the {self.alpha:g} level"
        loser = b if self.winner == a else a
        return f"{self.winner} did significantly better than {loser} at the {self.alpha:g} level"


def counted(n: int, noun: str) -> str:
    """counted(1, "row") is "1 row"; counted(2, "row") is "2 rows"."""
    return f"{n} {noun}" if n == 1 else f"{n} {noun}s"
