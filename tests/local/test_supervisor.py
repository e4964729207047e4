"""The supervisor's rules, on small real processes. test_demo_service.py shows them on Airflow's."""

import os
import signal
import subprocess
import sys
from collections import Counter

import psutil
import pytest

from ranking_core import service
from ranking_core.errors import RankingsError
from ranking_core.local.processes import ChildProcess
from ranking_core.local.supervisor import stop_all, supervise
from tests.service import is_alive, wait_for


@pytest.fixture(autouse=True)
def _keep_signal_handlers():
    handlers = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)}
    yield
    for number, handler in handlers.items():
        signal.signal(number, handler)


def shell(home, script, name="part"):
    return ChildProcess(
        name, ["sh", "-c", script], home, dict(os.environ), lambda text: text.replace("pw", "*")
    )


def family(child, size):
    leader = psutil.Process(child.process.pid)
    wait_for(lambda: len(leader.children(recursive=True)) == size - 1, "its children")
    return [leader, *leader.children(recursive=True)]


def test_a_process_that_will_not_stop_is_killed_with_all_its_children(tmp_path, monkeypatch):
    monkeypatch.setattr("ranking_core.local.processes.GRACE_SECONDS", 0.5)
    detached = f"{sys.executable} -c 'import os, time; os.setsid(); time.sleep(60)'"
    child = shell(tmp_path, f"trap '' TERM; sleep 60 & {detached} & wait")
    with supervise(tmp_path) as supervisor:
        supervisor.start(child)
        processes = family(child, 3)
        os.kill(os.getpid(), signal.SIGINT)
        supervisor.pause(60)
        pytest.fail("The signal did not end the block")
    assert not any(map(is_alive, processes))


def test_a_dead_process_loses_its_orphans_and_is_restarted(tmp_path):
    child = shell(tmp_path, "sleep 60 & wait")
    with supervise(tmp_path) as supervisor:
        supervisor.start(child)
        leader, orphan = family(child, 2)
        leader.kill()
        assert wait_for(lambda: list(supervisor.revive()), "the death") == [child]
        assert not is_alive(orphan)
        assert not list(supervisor.revive())
        assert child.is_alive()
        assert supervisor.deaths == {"part": 1}


def test_a_process_is_ended_only_after_many_failed_checks_in_a_row(tmp_path):
    child, failed_checks = shell(tmp_path, "exec sleep 60", "dag-processor"), Counter()
    with supervise(tmp_path) as supervisor:
        supervisor.start(child)
        almost = [False] * (service.CHECKS_BEFORE_RESTART - 1)
        for is_well in [*almost, True, *almost]:
            service._end_hung_children(supervisor, {"dag_processor": is_well}, failed_checks)
        assert child.is_alive()
        service._end_hung_children(supervisor, {"dag_processor": False}, failed_checks)
        assert not child.is_alive()


def test_a_process_that_fails_to_start_is_quoted_without_secrets(tmp_path):
    with supervise(tmp_path) as supervisor, pytest.raises(RankingsError, match=r"100% refused: \*"):
        supervisor.run(shell(tmp_path, "echo '100% refused: pw' >&2; exit 1"))


def test_a_log_is_bounded(tmp_path, monkeypatch):
    monkeypatch.setattr("ranking_core.local.processes.LOG_BYTES", 1000)
    with supervise(tmp_path) as supervisor:
        supervisor.run(shell(tmp_path, "seq 3000"))
    assert sum(path.stat().st_size for path in tmp_path.glob("logs/*")) <= 2000
    assert (tmp_path / "logs/part.log").read_text().endswith("3000\n")


def test_a_home_has_one_supervisor(tmp_path):
    with supervise(tmp_path), pytest.raises(RankingsError, match="already runs"), supervise(tmp_path):
        pass


def test_down_ends_the_parts_of_a_killed_supervisor_and_spares_a_reused_id(tmp_path):
    child = shell(tmp_path, "sleep 60 & wait")
    child.start()
    processes = family(child, 2)
    with subprocess.Popen(["sleep", "60"], start_new_session=True) as stranger:
        (tmp_path / "run/old.session").write_text(str(stranger.pid))
        assert [stop_all(tmp_path), stop_all(tmp_path)] == [True, False]
        assert stranger.poll() is None
        stranger.kill()
    assert not any(map(is_alive, processes))
