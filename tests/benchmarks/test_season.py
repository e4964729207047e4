import re
from dataclasses import asdict

import pytest

from benchmarks import season_accuracy, season_speed, season_tuning
from ranking_core.demo import write_history
from ranking_core.simulation.strengths import Dynamics

pytestmark = pytest.mark.drill


@pytest.fixture(scope="module")
def one_season(tmp_path_factory):
    folder = tmp_path_factory.mktemp("data")
    write_history(folder, 1, first_season=2019, player_seasons=0)
    return folder / "nba"


def test_accuracy_scores_the_ranges_and_the_title_odds(one_season, capsys):
    season_accuracy.main(one_season, seasons=200)
    teams, should_cover, covered = re.search(
        r"mid-season +all +(\S+) +(\S+) +(\S+)", capsys.readouterr().out
    ).groups()
    assert float(teams) == 30
    assert float(covered) == pytest.approx(float(should_cover), abs=0.2)


def test_tuning_prints_every_constant(one_season, capsys):
    season_tuning.main(one_season, seasons=20)
    assert re.findall(r"(\w+) = \d", capsys.readouterr().out) == list(asdict(Dynamics()))


def test_speed_prints_its_ratios_and_memory(capsys):
    season_speed.main(repeats=1, most_seasons=100)
    assert len(re.findall(r"ratio \d|\d MB", capsys.readouterr().out)) == 4
