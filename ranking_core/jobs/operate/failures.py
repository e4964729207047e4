"""What a command or a task does about an exception that has ended its job."""

from ranking_core.errors import RankingsError
from ranking_core.jobs.operate.alerts import report_failure
from ranking_core.local.disk import as_full_disk
from ranking_core.settings import Settings


def explained(error: Exception, settings: Settings, subject: str = "") -> Exception:
    """The error to show. A full disk is reported at once, because whatever comes next may fail too."""
    if (full := as_full_disk(error, settings)) is None:
        return error
    report_failure(settings, subject, str(full))
    return full


def report_exception(error: Exception, settings: Settings, subject: str) -> None:
    """Alerts for any exception, foreseen or not."""
    shown = as_full_disk(error, settings) or error
    is_foreseen = isinstance(shown, RankingsError)
    report_failure(settings, subject, str(shown) if is_foreseen else f"{type(shown).__name__}: {shown}")
