"""What Rodríguez and Kuncheva (2007) printed and claimed, to set beside a run of our own."""

from collections.abc import Callable
from dataclasses import dataclass

import pandas as pd

from rolab import stats
from rolab.datasets.bundled import PAPER_2007
from rolab.experiments.rank_tables import COLUMNS, PLAIN_ENSEMBLES, plain_version, rank_table

# Average rank, and win-tie-loss against the plain version: in Table 2, then in Table 3.
PRINTED = {
    "S-MultiBoost (W)": ((8.41, "26-0-9"), (8.36, "28-1-6")),
    "S-MultiBoost (S)": ((8.43, "27-0-8"), (8.43, "27-0-8")),
    "L-MultiBoost (S)": ((8.64, "26-0-9"), (8.57, "26-0-9")),
    "L-MultiBoost (W)": ((9.33, "25-0-10"), (9.16, "28-0-7")),
    "S-Bagging": ((11.23, "31-0-4"), (11.11, "30-0-5")),
    "S-Wagging": ((12.44, "27-0-8"), (12.26, "27-1-7")),
    "S-Ensemble": ((12.77, ""), (12.54, "")),
    "MultiBoost (S)": ((13.11, ""), (15.37, "")),
    "S-Rand. Subs. (75%)": ((13.63, "26-0-9"), (13.51, "28-0-7")),
    "L-Bagging": ((13.93, "26-0-9"), (13.79, "25-0-10")),
    "S-AdaBoostM1 (S)": ((14.09, "23-0-12"), (14.09, "23-0-12")),
    "MultiBoost (W)": ((14.33, ""), (16.87, "")),
    "L-Wagging": ((14.46, "24-0-11"), (14.23, "24-0-11")),
    "L-Ensemble": ((14.63, ""), (14.67, "")),
    "L-AdaBoostM1 (S)": ((14.71, "24-1-10"), (14.61, "23-1-11")),
    "S-AdaBoostM1 (W)": ((15.00, "24-2-9"), (14.87, "24-2-9")),
    "L-Rand. Subs. (75%)": ((15.03, "25-0-10"), (14.73, "28-0-7")),
    "L-AdaBoostM1 (W)": ((15.56, "25-1-9"), (15.37, "26-1-8")),
    "L-Rand. Subs. (50%)": ((15.73, "29-0-6"), (15.60, "25-0-10")),
    "S-Rand. Subs. (50%)": ((15.93, "27-1-7"), (15.81, "28-0-7")),
    "L-Decorate": ((18.03, "23-0-12"), (18.04, "23-0-12")),
    "AdaBoostM1 (S)": ((18.63, ""), (18.56, "")),
    "AdaBoostM1 (W)": ((19.03, ""), (19.19, "")),
    "Bagging": ((20.19, ""), (19.46, "")),
    "Rand. Subs. (75%)": ((20.44, ""), (21.00, "")),
    "S-Decorate": ((20.74, "21-0-14"), (20.66, "21-0-14")),
    "Wagging": ((20.83, ""), (19.97, "")),
    "Single": ((21.13, ""), (21.00, "")),
    "Decorate": ((21.81, ""), (21.90, "")),
    "Rand. Subs. (50%)": ((22.79, ""), (21.27, "")),
}
PLAIN = ("Single", *PLAIN_ENSEMBLES)


def paper_ranks(table: int = 2) -> pd.DataFrame:
    """The paper's Table 2 or 3, in the form that `rank_table` gives."""
    if table not in (2, 3):
        raise ValueError(f"table must be 2 or 3, not {table!r}.")
    printed = {method: both[table - 2] for method, both in PRINTED.items()}
    rows = {}
    for method, (rank, record) in printed.items():
        row = rows[method] = {"rank": rank}
        if plain := plain_version(method, printed):
            wins, ties, losses = map(int, record.split("-"))
            test = stats.sign_test([1] * wins + [0] * ties + [-1] * losses, [0] * len(PAPER_2007))
            row |= {"wins": wins, "ties": ties, "losses": losses}
            row |= {"p_value": test.p_value, "significant": test.significant}
            row |= {"benefit": printed[plain][0] - rank}
    frame = pd.DataFrame.from_dict(rows, orient="index").astype(COLUMNS)
    return frame.rename_axis("method").sort_values("rank", kind="stable")


def spearman(ours: pd.DataFrame, paper: pd.DataFrame) -> float | None:
    """The rank correlation of two rank tables, over the methods in both. None if it has none."""
    both = pd.concat([ours["rank"], paper["rank"]], axis="columns", join="inner")
    if len(both) < 3 or both.nunique().min() < 2:
        return None
    return float(both.corr(method="spearman").to_numpy()[0, 1])


def is_whole_experiment(scores: pd.DataFrame) -> bool:
    """Does this score table have all 30 methods on just the paper's 35 data sets?"""
    return set(PRINTED) <= set(scores.columns) and set(scores.index) == set(PAPER_2007)


@dataclass(frozen=True)
class Finding:
    """What one rank table says about one claim."""

    figure: str
    holds: bool


def _oracles_lead(table: pd.DataFrame) -> Finding | None:
    plain = table["rank"].filter(PLAIN)
    if len(plain) in (0, len(table)):
        return None
    ahead = int((table["rank"] < plain.min()).sum())
    return Finding(f"{ahead} ahead of the best plain method, {plain.idxmin()}", ahead >= 7)


def _benefits_are_positive(table: pd.DataFrame) -> Finding | None:
    benefit = table["benefit"].dropna()
    if benefit.empty:
        return None
    least = f"least {benefit.min():.2f}, {benefit.idxmin()}"
    return Finding(f"{(benefit > 0).sum()} of {len(benefit)}; {least}", (benefit > 0).all())


def _each_wins_21(table: pd.DataFrame) -> Finding | None:
    wins = table["wins"].dropna()
    if wins.empty:
        return None
    return Finding(f"fewest {wins.min()}, {wins.idxmin()}", wins.min() >= 21)


def _most_are_significant(table: pd.DataFrame) -> Finding | None:
    pairs = table.dropna()
    if pairs.empty:
        return None
    won = (pairs["significant"] & (pairs["wins"] > pairs["losses"])).sum()
    return Finding(f"{won} of {len(pairs)}", won >= 15)


def _sphere_alone_beats_plain(table: pd.DataFrame) -> Finding | None:
    plain = table["rank"].filter(PLAIN)
    if plain.empty or "S-Ensemble" not in table.index:
        return None
    sphere = table["rank"]["S-Ensemble"]
    figure = f"{sphere:.2f} against {plain.min():.2f} for {plain.idxmin()}"
    return Finding(figure, sphere < plain.min())


def _sphere_beats_line(table: pd.DataFrame) -> Finding | None:
    rank = table["rank"]
    kinds = [k for k in ("Ensemble", *PLAIN_ENSEMBLES) if {f"S-{k}", f"L-{k}"} <= set(rank.index)]
    if not kinds:
        return None
    ahead = sum(rank[f"S-{kind}"] < rank[f"L-{kind}"] for kind in kinds)
    return Finding(f"ahead in {ahead} of {len(kinds)} pairs", ahead > len(kinds) / 2)


def _sphere_multiboost_is_best(table: pd.DataFrame) -> Finding | None:
    if table["rank"].filter(like="S-MultiBoost").empty:
        return None
    best = str(table["rank"].idxmin())
    return Finding(f"{best} leads with {table['rank'].min():.2f}", best.startswith("S-MultiBoost"))


CLAIMS: dict[str, Callable[[pd.DataFrame], Finding | None]] = {
    "The best seven methods use an oracle": _oracles_lead,
    "All 18 benefits are positive": _benefits_are_positive,
    "Each oracle method beats its plain version on at least 21 sets": _each_wins_21,
    "At least 15 of the 18 records are significant wins": _most_are_significant,
    "S-Ensemble outranks every plain method": _sphere_alone_beats_plain,
    "The spherical oracle generally outranks the linear one": _sphere_beats_line,
    "S-MultiBoost is best": _sphere_multiboost_is_best,
}


def _gap_stays_open(at_25: pd.DataFrame, at_50: pd.DataFrame) -> Finding | None:
    before = at_25["benefit"].dropna()
    after = at_50["benefit"].dropna()
    if after.empty:
        return None
    figure = (
        f"{(after > 0).sum()} of {len(after)} benefits positive; "
        f"their mean goes from {before.mean():.2f} to {after.mean():.2f}"
    )
    return Finding(figure, (after > 0).all())


def _multiboost_falls(at_25: pd.DataFrame, at_50: pd.DataFrame) -> Finding | None:
    before = at_25["rank"]
    after = at_50["rank"]
    names = [name for name in ("MultiBoost (S)", "MultiBoost (W)") if name in after.index]
    if not names:
        return None
    figure = "; ".join(f"{name} from {before[name]:.2f} to {after[name]:.2f}" for name in names)
    return Finding(figure, all(after[name] > before[name] for name in names))


SIZE_CLAIMS: dict[str, Callable[[pd.DataFrame, pd.DataFrame], Finding | None]] = {
    "Plain ensembles of 50 do not catch up": _gap_stays_open,
    "MultiBoost ranks worse with 50 members than with 25": _multiboost_falls,
}


def paper_claims(
    scores: pd.DataFrame, *, table: int = 2, scores_50: pd.DataFrame | None = None
) -> pd.DataFrame:
    """Each claim, with the paper's figure, ours, and whether it holds in ours.

    `scores` is the score table of a rerun of `table`. To Table 2's, add Table 3's as `scores_50`
    for the claims about L = 50. Methods that the paper did not have are left out before ranking.
    A part of the experiment gets the figures that it can give, but no verdict.
    """
    ours = _own_table(scores)
    whole = is_whole_experiment(scores)
    paper = paper_ranks(table)
    rows = {
        claim: _row(printed, test(ours), whole)
        for claim, test in CLAIMS.items()
        if (printed := test(paper)) and printed.holds  # Table 3 has 14 significant wins, not 15
    }
    if scores_50 is not None:
        if table != 2 or {*scores.index, *scores} != {*scores_50.index, *scores_50}:
            raise ValueError("scores_50 needs Table 2's scores for the same sets and methods.")
        ours_50 = _own_table(scores_50)
        for claim, compare in SIZE_CLAIMS.items():
            rows[claim] = _row(compare(paper, paper_ranks(3)), compare(ours, ours_50), whole)
    return pd.DataFrame.from_dict(rows, orient="index").rename_axis("claim")


def _own_table(scores: pd.DataFrame) -> pd.DataFrame:
    known = scores.filter(list(PRINTED))
    return rank_table(known) if len(known.columns) else paper_ranks().iloc[:0]


def _row(paper: Finding | None, ours: Finding | None, whole: bool) -> dict[str, str]:
    verdict = ("holds" if ours.holds else "does not hold") if ours and whole else "not tested"
    return {
        "paper": paper.figure if paper else "",
        "ours": ours.figure if ours else "",
        "verdict": verdict,
    }
