"""What a season's evidence holds, so that anyone can tell whether theirs is what a fit was made from."""

from hashlib import sha256

import pandas as pd

from ranking_core.leagues.evidence import Evidence

DIGEST_LETTERS = 16


def inventory(evidence: Evidence) -> dict[str, int | str]:
    """Counts of rows, and a digest of their values."""
    games = evidence.schedule[evidence.schedule["counts_from"].notna()]
    counts = {"season": evidence.season, "games": len(games)}
    tables = [evidence.games[evidence.games["counts_from"].notna()]]
    if evidence.league.sport == "basketball":
        others = {
            "player_box_scores": evidence.player_games,
            "futures": evidence.futures,
            "absences": evidence.absences,
            "rosters": evidence.rosters,
        }
        counts |= {
            "box_scores": int(games["home_field_goals_made"].count()),
            "lines": int(games[["home_spread", "home_moneyline"]].notna().any(axis=1).sum()),
            **{name: len(table) for name, table in others.items()},
        }
        tables += others.values()
    return {**counts, "digest": sha256("".join(map(_text, tables)).encode()).hexdigest()[:DIGEST_LETTERS]}


def _text(table: pd.DataFrame) -> str:
    """Without the players' ids, which each database gives out for itself, or the order that follows them."""
    lines = table.drop(columns="player", errors="ignore").to_csv(index=False, header=False).splitlines()
    return "\n".join(sorted(lines))
