import pytest

from benchmarks import teamrank_paper

pytestmark = pytest.mark.drill


@pytest.fixture
def ours(shared, capsys):
    """What the command prints: for each table and method, our four seasons and their mean."""
    teamrank_paper.main(shared / "data")
    return [
        {
            line[:23].strip(): [float(cell) for cell in line[23:].split()[::2]]
            for line in table.splitlines()[2:]
        }
        for table in capsys.readouterr().out.strip().split("\n\n")
    ]


def test_the_baselines_reproduce_and_teamrank_holds_on_the_test_seasons(ours):
    tau, accuracy, playoffs = ours
    assert [accuracy[name][0] for name in ("wins", "massey", "colley")] == [0.6504, 0.6683, 0.6667]
    assert tau["teamrank"][-1] >= 0.72
    assert accuracy["teamrank"][-1] >= 0.645
    assert playoffs["wins"][0] == 0.9375
