"""Title odds are the market's view only while they are new, in rows to come and in those already stored."""

from datetime import date

from ranking_core.jobs.operate.setup import open_database
from ranking_core.store.admin import migrations
from ranking_core.store.database import Database
from tests.edge import simulate
from tests.jobs.test_setup import new_database
from tests.known_leagues import NBA
from tests.rows import add_rows


def test_old_title_odds_keep_their_date_and_give_no_chance(new_settings, simulated, rows):
    settings = new_settings(copy_of=simulated)
    [(priced_on,)] = rows(settings, "select min(date) from rankings.futures where title_odds is not null")
    with Database(settings.database_url) as database:
        database.execute("delete from facts.futures where date > %s", (priced_on,))
    teams = simulate(settings, NBA, 100, as_of=date(2021, 12, 1)).rows
    assert {(team["market_title_probability"], team["market_date"]) for team in teams} == {(None, priced_on)}


def test_the_upgrade_mends_stored_odds(database, tmp_path):
    settings = new_database(database, tmp_path)
    with Database(settings.database_url) as old:
        migrations.migrate(old, through="0016")
        add_rows(old, through="0016")
        old.execute("""
            update facts.games set stage = 'playoff';
            insert into results.season_odds (
                league, team, season, as_of, market_date, market_title_probability, expected_wins, wins_low,
                wins_high, play_in_probability, playoff_probability, second_round_probability,
                conference_finals_probability, finals_probability, title_probability, simulated_seasons
            )
            select 'nba', 'GSW', 2023, as_of::date, priced_on::date, 0.2, 41, 30, 50, 0, 0, 0, 0, 0, 0, 100
            from (values
                ('2022-12-10', '2022-12-02'), ('2022-12-14', '2022-12-07'), ('2022-12-15', '2022-12-14')
            ) as days (as_of, priced_on)
        """)
    with open_database(settings) as new:
        chances = new.column("select market_title_probability from rankings.season_odds order by as_of")
    assert chances == [None, 0.2, None]
