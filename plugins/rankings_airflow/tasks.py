"""A task's way into its job, and its way to say what came of it."""

import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, NoReturn

from airflow.sdk import get_current_context
from airflow.sdk.exceptions import AirflowFailException, AirflowSkipException

from ranking_core.errors import RankingsError, SourceUnavailableError
from ranking_core.settings import CONNECTION
from rankings_airflow import OUTCOME
from rankings_airflow.connections import task_settings

if TYPE_CHECKING:
    from ranking_core.jobs.context import Context

WRONG_LOGIN = r"password authentication failed|no password supplied|does not exist"

log = logging.getLogger(__name__)


@contextmanager
def job_context() -> Iterator[Context]:
    """As of today. A refusal, a changed source, a failed check or a full disk would recur: no retry."""
    from ranking_core.jobs.context import open_context
    from ranking_core.jobs.operate.failures import explained
    from ranking_core.store.database import DatabaseUnavailableError

    try:
        settings = task_settings()
    except RankingsError as error:
        _push([str(error)])
        raise AirflowFailException(str(error)) from None
    try:
        with open_context(settings) as context:
            yield context
    except AirflowSkipException:
        raise
    except Exception as error:
        shown = explained(error, settings, get_current_context()["dag"].dag_id)
        if isinstance(shown, DatabaseUnavailableError) and re.search(WRONG_LOGIN, str(shown)):
            shown = RankingsError(f"Check the Connection {CONNECTION}. {shown}")
        is_foreseen = isinstance(shown, RankingsError)
        tell(str(shown) if is_foreseen else f"{type(shown).__name__}: {shown}")
        if not is_foreseen or isinstance(shown, SourceUnavailableError | DatabaseUnavailableError):
            raise
        raise AirflowFailException(str(shown)) from None


def tell(*lines: str, page: str | None = None) -> None:
    """For the task's log, and for the run's note. A task does this once. `page` is a view and its query."""
    from ranking_core.local.redaction import redactor

    _push(list(map(redactor(task_settings()), lines)), page)


def skip(reason: str) -> NoReturn:
    tell(reason)
    raise AirflowSkipException(reason)


def _push(lines: list[str], page: str | None = None) -> None:
    for line in lines:
        log.info("%s", line)
    get_current_context()["ti"].xcom_push(OUTCOME, {"lines": lines, "page": page})
