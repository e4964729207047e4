"""Tells the operator, through Apprise, of a failed run or a problem. A lost alert fails nothing."""

import logging
from contextlib import suppress
from datetime import timedelta
from typing import TYPE_CHECKING

from ranking_core.errors import InputError
from ranking_core.jobs.operate.setup import open_database
from ranking_core.local import alert_markers, disk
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
    """One alert for `subject`, such as a DAG's id. More are held back for a day, or until it succeeds.

    When a disk is full or the database is lost, everything fails for one reason, and that is one alert.
    Without a subject, any success ends the silence.
    """
    if not settings.alert_url:
        return
    title, full = f"{subject} failed", disk.full_disks(settings)
    if full or disk.HEADLINE in message:
        body = message if disk.HEADLINE in message else "\n".join([*full, message])
        _send_without_database(settings, "a disk is full", f"{title}. {body}" if subject else body, subject)
        return
    try:
        with open_database(settings) as database:
            send_once(database, settings, title, message, QUIET)
    except Exception as error:
        _send_without_database(settings, title, f"{disk.as_full_disk(error, settings) or error}\n{message}")


def report_success(settings: Settings, subject: str) -> None:
    """The next failure of `subject` is news again."""
    if settings.alert_url:
        with suppress(Exception), open_database(settings) as database:
            alerts.clear(database, f"{subject} failed")
            if not disk.full_disks(settings):
                alert_markers.clear(settings.home, subject)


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
    """An alert that was not delivered is not counted, so the next check tries again.

    It is recorded first, so that a database which cannot record it raises and does not send it over and over.
    """
    is_sent = False
    try:
        with database.lock("alert"), database.transaction():
            if not alerts.was_sent(database, title, quiet):
                alerts.mark_sent(database, title)
                if not (is_sent := send(settings, title, message)):
                    alerts.clear(database, title)
    except Exception:
        if is_sent:
            alert_markers.mark(settings.home)
        raise


def _send_without_database(settings: Settings, title: str, message: str, subject: str = "") -> None:
    with alert_markers.taking_turns(settings.home):
        if not alert_markers.is_marked(settings.home, QUIET) and send(settings, title, message):
            alert_markers.mark(settings.home, subject)


def _notifier(settings: Settings) -> Apprise:
    from apprise import Apprise

    logging.getLogger("apprise").disabled = True  # It would quote the URL, which is a secret.
    return Apprise(settings.alert_url)
