import re

import pytest
import typer

from benchmarks.speed import report
from benchmarks.speed.__main__ import FEATURES, main
from benchmarks.speed.costs import Cost
from benchmarks.speed.ratios import Row, ratios_for
from benchmarks.speed.sizes import Size
from ranking_core.demo import write_history


def test_one_row_can_be_measured_alone(tmp_path, capsys):
    write_history(tmp_path, 1, first_season=2024, player_seasons=0)
    with pytest.raises(typer.Exit) as end:
        main(tmp_path, [Size.TWO], [Row.IMPORT], repeats=1)
    assert end.value.exit_code == 0
    assert re.search(r"CLI import, box scores / baseline.* time \d.*\| 3 +\|", capsys.readouterr().out)


def test_every_row_compares_features_that_exist():
    ratios = ratios_for(list(Size))
    assert {ratio.row for ratio in ratios} == set(Row)
    assert {timing.feature for ratio in ratios for timing in (ratio.of, ratio.against)} <= set(FEATURES)


def test_a_row_that_needs_another_size_is_refused(tmp_path):
    with pytest.raises(typer.BadParameter, match="night compares sizes"):
        main(tmp_path, [Size.TWO], [Row.NIGHT])


def test_growth_in_memory_alone_misses_the_target(capsys):
    ratio = next(ratio for ratio in ratios_for(list(Size)) if ratio.row == Row.GROWTH)
    report.print_ratios({ratio.of: Cost(10, 10, 1300), ratio.against: Cost(1, 1, 100)}, [ratio])
    assert re.search(r"time 10.00, memory 13.00 .* NO", capsys.readouterr().out)
