import re

import pandas as pd
import pytest

from benchmarks import power_accuracy

pytestmark = pytest.mark.drill


@pytest.fixture(scope="module")
def two_seasons(shared, tmp_path_factory):
    """The reference data for 2018-19 and 2019-20."""
    source, data = shared / "data/nba", tmp_path_factory.mktemp("data")
    for path in source.rglob("*.csv*"):
        copy = data / "nba" / path.relative_to(source)
        copy.parent.mkdir(parents=True, exist_ok=True)
        if path.parent == source:
            rows = pd.read_csv(path, dtype=str)
            rows[rows["date"].between("2018-08-01", "2020-10-31")].to_csv(copy, index=False)
        elif path.name.startswith(("2018-19", "2019-20")):
            copy.symlink_to(path)
    return data


def test_power_beats_fivethirtyeight_and_on_any_inputs_bayes_ensemble(two_seasons, capsys):
    power_accuracy.main(two_seasons)
    published, degraded, ingredients, paper = (
        [[float(cell) for cell in re.findall(r"-?\d+\.\d{4}", line)] for line in table.splitlines()[2:]]
        for table in capsys.readouterr().out.strip().split("\n\n")
    )
    assert (len(published), len(degraded), len(ingredients), len(paper)) == (2, 5, 7, 2)
    for log_loss, *_, market, fivethirtyeight in published:
        assert market - 0.005 < log_loss < fivethirtyeight
    assert all(power < bayes_ensemble for power, bayes_ensemble in degraded)
    assert all(tau > 0.5 for tau, _, _ in paper)


def test_the_speed_benchmark_runs(two_seasons, capsys, monkeypatch):
    monkeypatch.setenv("NUMBA_DISABLE_JIT", "1")  # Compiling takes far longer than three days of games.
    pytest.importorskip("kickscore")
    from benchmarks import power_speed

    power_speed.main(two_seasons, days=3)
    assert re.search(r"3 days.*\npower \d+ ms; kickscore \d+ ms", capsys.readouterr().out)
