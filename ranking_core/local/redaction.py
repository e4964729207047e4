"""Takes the secrets out of text that is bound for a log or an alert."""

import re
from collections.abc import Callable
from urllib.parse import quote

from ranking_core.settings import Settings
from ranking_core.urls import split_password

PASSWORD_IN_URL = r"(?<=:)[^\s/:@]+(?=@[\w\[])"


def redactor(settings: Settings) -> Callable[[str], str]:
    found = [settings.odds_api_key, settings.alert_url, settings.reporter_password]
    urls = (settings.database_url, settings.broker_url, settings.task and settings.task.database_url)
    found += [split_password(url)[1] for url in urls if url]
    if settings.has_home:
        found += [path.read_text().strip() for path in settings.home.glob("secrets/*")]
    spellings = {spelling for text in found if text for spelling in (text, quote(text, safe=""))}
    longest_first = map(re.escape, sorted(spellings, key=len, reverse=True))
    pattern = re.compile("|".join([*longest_first, PASSWORD_IN_URL]))
    return lambda text: pattern.sub("***", text)
