"""Tells the operator, through Apprise, of a failed run or a problem. A lost alert fails nothing."""

import logging
import time
from contextlib import suppress
from datetime import timedelta
from typing import TYPE_CHECKING

from ranking_core.errors import InputError, RankingsError
from ranking_core.jobs.operate.setup import open_database
from ranking_core.local.home import write_private
from ranking_core.local.redaction import redactor
from ranking_core.settings import Settings
from ranking_core.store.admin import alerts
from ranking_core.store.database import Database

if TYPE_CHECKING:
    from apprise import Apprise

QUIET = timedelta(hours=20)  # Retries and reruns are silent, and the next night's failure is not.
MAX_CHARACTERS = 1500

log = logging.getLogger(__name__)


def report_failure(settings: Settings, subject: str, message: str) -> None:
    """One alert for `subject`, such as a DAG's id. More are held back for a day, or until it succeeds."""
    if not settings.alert_url:
        return
    title = f"{subject} failed"
    try:
        with open_database(settings) as database:
            send_once(database, settings, title, message, QUIET)
    except RankingsError as error:
        # Without the database everything fails, for one reason. A file remembers that alert.
        marker = settings.home / "alerted"
        is_due = not marker.exists() or time.time() - marker.stat().st_mtime > QUIET.total_seconds()
        if is_due and send(settings, title, f"{error}\n{message}"):
            write_private(marker, title)


def report_success(settings: Settings, subject: str) -> None:
    """The next failure of `subject` is news again."""
    if settings.alert_url:
        with suppress(RankingsError), open_database(settings) as database:
            alerts.clear(database, f"{subject} failed")
            (settings.home / "alerted").unlink(missing_ok=True)


def check_url(settings: Settings) -> None:
    """A mistyped address is better found at the start than on the night when it is needed."""
    if settings.alert_url and not _notifier(settings):
        raise InputError("RANKINGS_ALERT_URL is not a URL that Apprise knows, such as ntfys://HOST/TOPIC.")


def send(settings: Settings, title: str, message: str) -> bool:
    redact = redactor(settings)
    is_sent = _notifier(settings).notify(
        title=f"Power rankings: {redact(title)}",
        body=redact(message)[:MAX_CHARACTERS] or title,
        notify_type="failure",
        body_format="text",  # A message can quote a source's reply, which must not become markup.
    )
    if not is_sent:
        log.warning("The alert '%s' was not delivered. Check RANKINGS_ALERT_URL.", title)
    return bool(is_sent)


def send_once(
    database: Database, settings: Settings, title: str, message: str, quiet: timedelta | None
) -> None:
    """An alert that was not delivered is not counted, so the next check tries again."""
    with database.lock("alert"):
        if not alerts.was_sent(database, title, quiet) and send(settings, title, message):
            alerts.mark_sent(database, title)


def _notifier(settings: Settings) -> "Apprise":
    from apprise import Apprise

    logging.getLogger("apprise").disabled = True  # It would quote the URL, which is a secret.
    return Apprise(settings.alert_url)
