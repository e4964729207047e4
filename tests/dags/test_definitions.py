"""Every DAG file, as Airflow reads it. A process of its own keeps Airflow out of the other tests."""

import json
import shutil
import subprocess
import sys

import pytest

from ranking_core import paths
from ranking_core.local import airflow
from ranking_core.settings import Settings

pytestmark = pytest.mark.xdist_group("definitions")

DESCRIBE = """
import json, sys
from airflow.dag_processing.dagbag import DagBag
from airflow.serialization.serialized_objects import DagSerialization

before = set(sys.modules)
bag = DagBag(sys.argv[1])
report = {
    "errors": bag.import_errors,
    "imported": list({name.partition(".")[0] for name in set(sys.modules) - before}),
    "dags": {
        name: {
            "doc": dag.doc_md,
            "params": list(dag.params),
            "is_one_at_a_time": dag.max_active_runs == 1 and not dag.catchup,
            "schedule": DagSerialization.to_dict(dag)["dag"]["timetable"],
            "tasks": {
                task.task_id: bool(task.retries and task.execution_timeout and task.on_failure_callback)
                and bool(task.doc_md or task.python_callable.__doc__)
                for task in dag.tasks
            },
            "outlets": [asset.name for task in dag.tasks for asset in task.outlets],
        }
        for name, dag in bag.dags.items()
    },
}
print(json.dumps(report))
"""


def parse(home, **changes):
    """From a copy in a subfolder, as in anyone's Airflow."""
    shutil.copytree(paths.DAGS, home / "dags/sports/rankings")
    settings = Settings(home_dir=str(home), **changes)
    environment = airflow.environment(settings, "postgresql://127.0.0.1:0/unused")
    command = [sys.executable, "-c", DESCRIBE, home / "dags"]
    return json.loads(subprocess.check_output(command, env=environment).splitlines()[-1])


@pytest.fixture(scope="module")
def parsed(tmp_path_factory):
    home = tmp_path_factory.mktemp("definitions")
    own = home / "chess.toml"
    own.write_text('title = "Chess"')
    return parse(home, league_entries=("default", "wnba", "ipl", str(own)))


def test_a_prefix_goes_on_every_dag_and_asset(tmp_path):
    dags = parse(tmp_path, dag_prefix="sports_")["dags"]
    assert len(dags) == 10
    assert all(name.startswith("sports_") for name, dag in dags.items() for name in (name, *dag["outlets"]))
    assert '"sports_nba_scores"' in json.dumps(dags["sports_nba_rankings"]["schedule"])


def test_each_league_has_its_dags_with_retries_time_outs_alerts_and_docs(parsed):
    assert parsed["errors"] == {}
    assert set(parsed["dags"]) == {
        *(
            f"{league}_{stage}"
            for league in ("nba", "wnba")
            for stage in ("results", "odds", "injuries", "rankings")
        ),
        *(f"{league}_{stage}" for league in ("cricket", "ipl") for stage in ("results", "rankings")),
        *("chess_rankings", "backtest", "maintenance", "refit", "replay_history"),
    }
    for name, dag in parsed["dags"].items():
        assert "To recover" in dag["doc"], name
        assert dag["is_one_at_a_time"], name
        assert [task for task, has_all in dag["tasks"].items() if not has_all] == [], name


def test_parsing_imports_nothing_heavy(parsed):
    assert not {"psycopg2", "numpy", "pandas", "scipy", "bs4", "apprise"} & set(parsed["imported"])


@pytest.mark.parametrize(
    ("sport", "other"), [("nba", "cricket"), ("nba", "wnba"), ("cricket", "nba"), ("ipl", "cricket")]
)
def test_ranking_follows_all_of_its_own_sport_and_nothing_of_the_other(parsed, sport, other):
    dags = {name: dag for name, dag in parsed["dags"].items() if name.startswith(sport)}
    schedule = json.dumps(dags[f"{sport}_rankings"]["schedule"])
    assert '"batch_asset_events": true' in schedule
    for dag in dags.values():
        assert "as_of" in dag["params"]
        assert all(asset in schedule for asset in dag["outlets"])
        assert other not in json.dumps([dag["schedule"], dag["outlets"]])


@pytest.mark.parametrize(
    ("dag_id", "tasks"),
    [
        ("nba_odds", {"scrape_title_odds", "scrape_lines"}),
        ("wnba_results", {"scrape_scores", "scrape_box_scores", "scrape_rosters", "loaded"}),
        ("wnba_odds", {"scrape_lines"}),
        ("wnba_rankings", {"rate_teams", "simulate_season"}),
        ("ipl_results", {"scrape_matches"}),
        ("chess_rankings", {"rate_teams"}),
    ],
)
def test_the_declaration_says_which_tasks_there_are(parsed, dag_id, tasks):
    assert set(parsed["dags"][dag_id]["tasks"]) == tasks


def test_the_injury_report_is_read_each_morning_and_evening(parsed):
    timetable = parsed["dags"]["nba_injuries"]["schedule"]["__var"]
    assert (timetable["expression"], timetable["timezone"]) == ("15 6,18 * * *", "America/New_York")
