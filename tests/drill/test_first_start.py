"""A first `rankings up` on the replay of real history, with every default, under a real scheduler."""

from contextlib import contextmanager

import pandas as pd
import pytest
import requests

from ranking_core.leagues import default_leagues, shipped
from ranking_core.leagues.cricket import nations
from tests.service import Installation, listening_webhook, running

pytestmark = pytest.mark.drill

NIGHTLY_DAGS = (
    "nba_results",
    "nba_injuries",
    "nba_odds",
    "nba_rankings",
    "cricket_results",
    "cricket_rankings",
)
ESPN_HOSTS = ("site.api.espn.com", "site.web.api.espn.com", "sports.core.api.espn.com")


@pytest.fixture
def first_start(tmp_path, replay):
    @contextmanager
    def start(today, *options):
        mirror = replay(today, *options)
        variables = {"RANKINGS_MIRROR": mirror, "RANKINGS_TODAY": today}
        with (
            listening_webhook() as webhook,
            running(Installation(tmp_path, RANKINGS_ALERT_URL=webhook.url, **variables)) as service,
        ):
            service.alerts = webhook.alerts
            service.outcomes = service.settle()
            service.calls = requests.get(f"{mirror}/requests", timeout=20).json()
            service.status = service.installation.run("status").stdout
            yield service

    return start


def player_lines(shared, before):
    logs = pd.concat(map(pd.read_csv, shared.glob("data/nba/player_box/*"))).query("GAME_DATE < @before")
    return logs.groupby(logs["SEASON_ID"] % 10_000 + 1)["PTS"].agg(["size", "sum"]).to_records().tolist()


PLAYER_LINES = """
    select g.season, count(*) as lines, sum(p.points) as points
    from player_box_scores as p inner join games as g using (game_id)
    group by 1 order by 1
"""


@pytest.mark.parametrize("today", ["2022-01-04", "2022-12-15"])
def test_everything_is_green_and_whole(first_start, shared, today):
    real = pd.read_csv(shared / "data/cricket/matches.csv.gz", dtype=str).set_index("match_id")
    real = real.query("start_date >= '2010' and end_date < @today")
    with first_start(today) as service:
        assert service.outcomes == dict.fromkeys((*NIGHTLY_DAGS, "maintenance"), "success")
        assert not service.airflow_rows("select from dag_run where state <> 'success'")
        assert "All is well" in service.status
        assert service.alerts == []
        assert dict(service.rows("select league, as_of::text from publications")) == dict.fromkeys(
            (league.name for league in default_leagues()), today
        )
        assert service.rows(PLAYER_LINES) == player_lines(shared, today)
        assert service.rows("select count(distinct season) from games where stage = 'playoff'") == [(10,)]
        assert service.calls["site.api.espn.com"] < 50
        assert not service.rows("table rejects")
        stored = pd.DataFrame(service.rows("select * from games where league <> 'nba'")).set_index("game_id")

    assert set(stored.index) == set(real.index)
    assert set(stored["source"]) == {"cricinfo"}
    stored = stored.loc[real.index]
    sides = real[["team_1", "team_2"]].map(nations.nation).apply(sorted, axis="columns")
    assert stored[["home_team", "away_team"]].apply(sorted, axis="columns").tolist() == sides.tolist()
    hosts = real["host"].dropna().map(nations.host)
    assert stored["host"][hosts.index].tolist() == hosts.tolist()


def test_with_espn_refusing_the_archive_stands_in_and_both_are_named(first_start, shared):
    with first_start("2022-12-15", *(f"--fail={host}=403" for host in ESPN_HOSTS)) as service:
        assert service.outcomes["nba_results"] == service.outcomes["nba_rankings"] == "success"
        assert service.outcomes["nba_odds"] == service.outcomes["nba_injuries"] == "failed"
        ranked = service.rows("select team from latest where league = 'nba'")
        assert sorted(team for (team,) in ranked) == sorted(shipped()["nba"].teams_in(2023))
        assert service.rows(PLAYER_LINES) == player_lines(shared, "2022-12-14")
        assert sum(service.calls.values()) - service.calls["stats.cricinfo.com"] <= 100

        [run] = service.api("dags/nba_results/dagRuns")["dag_runs"]
        task = f"dags/nba_results/dagRuns/{run['dag_run_id']}/taskInstances/scrape_scores"
        outcome = str(service.api(f"{task}/xcomEntries/return_value")["value"])
        for place in (outcome, service.task_logs("nba_results")):
            assert "espn scores failed: HTTP 403" in place
            assert "sportsdataverse stood in for espn" in place
        assert "nba: espn scores is failing: HTTP 403" in service.status
        assert "nba: sportsdataverse stands in for espn with scores" in service.status
