import os
import time

import pytest

from ranking_core.errors import InputError
from ranking_core.jobs.operate import maintain
from ranking_core.settings import Task
from tests.edge import prune, rotate_backups


def test_backups_rotate_by_day_and_spare_other_files(settings):
    folder = settings.home / "backups"
    folder.mkdir(parents=True)
    others = {"before-restore-2020-01-01T000000.dump", "mine.dump"}
    for name in {*others, *(f"daily-2020-01-0{day}T120000.dump" for day in range(1, 5))}:
        (folder / name).touch()
    settings = settings.replace(backups=3)
    rotate_backups(settings)
    newest = rotate_backups(settings)
    kept = {path.name for path in folder.iterdir()}
    assert kept >= {*others, newest.name, "daily-2020-01-04T120000.dump"}
    assert len(kept - others) == 3
    assert newest.read_bytes().startswith(b"PGDMP")


def test_old_replies_go_but_never_title_odds_or_injury_reports(database):
    replies = {
        ("futures", "title", 2000): True,
        ("futures", "title", 1999): True,
        ("injuries", "report", 2000): True,
        ("scores", "ancient", 401): False,
        ("scores", "only", 399): True,
        ("scores", "reread", 31): False,
        ("scores", "reread", 29): True,
        ("scores", "reread", 1): True,
    }
    for topic, url, age in replies:
        database.execute(
            """
            insert into ingest.replies (league, source, topic, url, page, fetched_at, sha256, body_gzip)
            values ('nba', 'espn', %(topic)s, %(url)s, '{}', now() - %(age)s * interval '1 day', '', '')
            """,
            {"topic": topic, "url": url, "age": age},
        )
    assert maintain.prune_replies(database) == 2
    kept = database.rows("select topic, url, extract(day from now() - fetched_at)::int from ingest.replies")
    assert set(kept) == {reply for reply, is_kept in replies.items() if is_kept}


def test_old_logs_go_with_their_folders(settings):
    logs = settings.home / "logs"
    for name in ("tasks/dag/old/1.log", "tasks/dag/new/1.log", "scheduler.log"):
        (logs / name).parent.mkdir(parents=True, exist_ok=True)
        (logs / name).touch()
    for path in set(logs.rglob("*")) - {logs / "tasks/dag/new/1.log"}:
        os.utime(path, (0, time.time() - 31 * 86400))
    (logs / "tasks/latest").symlink_to(logs / "gone")
    assert maintain.prune_logs(settings.home) == 1
    assert {str(path.relative_to(logs)) for path in logs.rglob("*.log")} == {
        "tasks/dag/new/1.log",
        "scheduler.log",
    }
    assert not (logs / "tasks/dag/old").exists()


def test_in_anothers_airflow_only_the_services_own_rows_are_pruned(settings, rows):
    log = settings.home / "logs/tasks/old.log"
    log.parent.mkdir(parents=True)
    log.touch()
    os.utime(log, (0, 0))
    assert prune(settings.replace(task=Task(settings.database_url))) == "Deleted 0 old saved replies."
    assert log.exists()
    assert not rows(settings, "select from pg_database where datname = current_database() || '_airflow'")


def test_a_chosen_folder_is_never_made_and_keeps_its_other_files(settings, tmp_path):
    settings = settings.replace(backup_folder=str(tmp_path / "share"), backups=1)
    with pytest.raises(InputError, match="Cannot write"):
        rotate_backups(settings)
    (tmp_path / "share").mkdir()
    others = [tmp_path / "share" / name for name in ("daily-payroll.dump", ".upload.partial")]
    for file in others:
        file.touch()
        os.utime(file, (0, 0))
    newest = rotate_backups(settings)
    assert set((tmp_path / "share").iterdir()) == {*others, newest}
