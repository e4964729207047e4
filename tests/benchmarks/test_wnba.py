import pytest

from benchmarks import wnba_accuracy
from benchmarks.imported import imported
from ranking_core.jobs.context import open_context
from ranking_core.jobs.ingest.import_files import ImportOptions, import_files

pytestmark = pytest.mark.drill


def test_power_reaches_its_target_on_the_games_that_fivethirtyeight_and_the_line_share(shared):
    """Seasons before 2018 are left out, to be quick."""
    folder = shared / "extra/wnba"
    files = [folder / f"{name}.csv.gz" for name in ("games", "closing_lines", "forecasts")]
    files += [folder / f"player_box/player_box_{year}.csv.gz" for year in range(2018, 2023)]
    with imported([]) as settings, open_context(settings.replace(league_entries=("wnba",))) as context:
        import_files(context, files, ImportOptions(wnba_accuracy.WNBA))
        scores = wnba_accuracy.published(context, 2021, 2022, wnba_accuracy.REFERENCES)
        on_fewer_inputs = wnba_accuracy.on_fewer_inputs(context)
    assert scores["log_loss"]["fivethirtyeight"] == pytest.approx(0.611, abs=0.001)
    assert scores["log_loss"]["market"] == pytest.approx(0.584, abs=0.001)
    assert scores["log_loss"]["power"] <= 0.600
    assert on_fewer_inputs["log_loss"]["everything"] == pytest.approx(scores["log_loss"]["power"])
    assert on_fewer_inputs["log_loss"]["a new install, on what it scrapes"] <= 0.600
