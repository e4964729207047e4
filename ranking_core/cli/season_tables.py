"""Season odds in a terminal: the standings, the playoffs, or a what-if."""

from collections.abc import Sequence
from itertools import groupby
from operator import attrgetter, itemgetter
from typing import Any

from ranking_core.cli.arguments import OutputFormat
from ranking_core.cli.output import Row, print_rows
from ranking_core.jobs.publish.simulate import Simulated
from ranking_core.jobs.publish.what_if import Answer
from ranking_core.leagues import League
from ranking_core.series_sides import Side, sides_of
from ranking_core.text import for_terminal

Columns = dict[str, tuple[str, str]]
"""By a heading that is short enough for a terminal: the column, and its format."""

STANDINGS: Columns = {
    "place": ("place", ""),
    "team": ("team", ""),
    "W": ("wins", ""),
    "L": ("losses", ""),
    "wins": ("expected_wins", ".1f"),
    "low": ("wins_low", ""),
    "high": ("wins_high", ""),
    "play-in": ("play_in_probability", ".1%"),
    "playoffs": ("playoff_probability", ".1%"),
    "title": ("title_probability", ".1%"),
    "market": ("market_title_probability", ".1%"),
    "tiebreaker": ("tiebreaker", ""),
}
STILL_IN: Columns = {
    "team": ("team", ""),
    "playoffs": ("playoff_probability", ".1%"),
    "round 2": ("second_round_probability", ".1%"),
    "last four": ("conference_finals_probability", ".1%"),
    "final": ("finals_probability", ".1%"),
    "title": ("title_probability", ".1%"),
    "market": ("market_title_probability", ".1%"),
    "likeliest opponent in each round": ("opponents", ""),
}


def print_season(league: League, season: Simulated) -> None:
    rows, ending = season.rows, f"as of {season.as_of}, over {season.seasons:,} seasons"
    if season.is_postseason:
        _print_postseason(season, f"{league.title} {ending}")
    else:
        has_play_in = season.season_format.rules.has_play_in
        columns = {
            heading: each for heading, each in STANDINGS.items() if has_play_in or heading != "play-in"
        }
        for group, teams in groupby(rows, lambda row: season.season_format.groups[row["team"]]):
            _print(list(teams), columns, f"{group or league.title} {ending}")
    if any(row["market_title_probability"] is not None for row in rows):
        print(f"\nThe market is the bookmakers' title chance on {rows[0]['market_date']}.")
    elif rows[0]["market_date"]:
        print(
            f"\nThe bookmakers' last title odds, of {rows[0]['market_date']}, are too old or too few to show."
        )


def print_what_if(league: League, answer: Answer) -> None:
    print(for_terminal("\n".join(f"If {sentence}" for sentence in answer.sentences)))
    columns: Columns = {"team": ("team", "")}
    if not answer.is_postseason:
        columns |= {"wins": ("baseline_expected_wins", ".1f"), "then": ("expected_wins", ".1f")}
    for number, (name, heading) in enumerate(answer.stages.items(), 1):
        apart = " " * number  # Headings are keys, so each must differ.
        columns |= {
            heading: (f"baseline_{name}", ".1%"),
            f"{apart}then": (name, ".1%"),
            f"{apart}change": (f"{name}_change", "+z.1%"),
        }
    _print(
        answer.contenders,
        columns,
        f"{league.title} as of {answer.as_of}, over {answer.seasons:,} seasons of each",
    )
    print(f"No change has a standard error over {100 * answer.worst_error:.2f} points. Nothing was stored.")


def _print_postseason(season: Simulated, title: str) -> None:
    """The teams still in, the play-in's games to come, and each series under way."""
    bracket = season.tables["bracket"].sort_values("meeting_probability", ascending=False, kind="stable")
    open_pairs = bracket[~bracket["win_probability"].isin([0, 1])]
    alive = [row for row in season.rows if row["title_probability"] or row["team"] in {*open_pairs["team"]}]
    likeliest = open_pairs[open_pairs["round"] > 0].drop_duplicates(["team", "round"]).sort_values("round")
    opponents = likeliest.groupby("team")["opponent"].agg(", ".join)
    alive.sort(key=itemgetter("title_probability"), reverse=True)
    has_own_second_round = len(season.season_format.rules.series) > 3
    left_out = [] if has_own_second_round else ["round 2"]
    left_out += [
        heading for heading, (name, _) in STILL_IN.items() if {row.get(name) for row in alive} == {1}
    ]
    columns = {
        heading: column
        for heading, column in STILL_IN.items()
        if heading not in left_out or heading == "title"
    }
    _print([row | {"opponents": opponents.get(row["team"])} for row in alive], columns, title)

    play_in = open_pairs.query("round == 0 and meeting_probability == 1 and team < opponent")
    games: list[Any] = play_in.to_dict("records")
    _print(
        games,
        {"team": ("team", ""), "beats": ("opponent", ""), "chance": ("win_probability", ".1%")},
        "\nPlay-in",
    )
    for number, group in groupby(
        sides_of(season.tables["series_odds"].to_dict("records")), attrgetter("round")
    ):
        is_final = number == len(season.season_format.rules.series)
        _print_series(list(group), "\nThe final" if is_final else f"\nRound {number}")


def _print_series(sides: list[Side], title: str) -> None:
    rows = [
        {"team": side.team, "against": side.opponent, "so far": f"{side.wins_so_far}-{side.losses_so_far}"}
        | {"wins": side.probability, **{f"in {games}": chance for games, chance in side.by_games.items()}}
        for side in sides
    ]
    lengths = sorted({games for side in sides for games in side.by_games})
    styles = {"team": "", "against": "", "so far": "", "wins": ".1%"} | {
        f"in {games}": ".1%" for games in lengths
    }
    print_rows(rows, OutputFormat.TABLE, title, styles)


def _print(rows: Sequence[Row], columns: Columns, title: str) -> None:
    shown = [{heading: row[name] for heading, (name, _) in columns.items()} for row in rows]
    print_rows(shown, OutputFormat.TABLE, title, {heading: style for heading, (_, style) in columns.items()})
