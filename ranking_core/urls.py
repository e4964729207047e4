"""Postgres URLs, taken apart and put together.

SQLAlchemy's parser would not do: it takes an `@` in a query for the end of a login.
"""

from collections.abc import Mapping
from typing import TYPE_CHECKING
from urllib.parse import parse_qsl, quote, unquote, urlencode

if TYPE_CHECKING:
    from urllib3.util import Url

ASYNCPG_PARAMETERS = [
    *("host", "port", "dbname", "user", "password", "passfile", "options", "target_session_attrs"),
    *("sslmode", "sslcert", "sslkey", "sslpassword", "sslrootcert", "sslcrl", "sslnegotiation"),
]


def postgres_url(
    host: str | None,
    port: int | None,
    user: str | None,
    password: str | None,
    database: str,
    parameters: Mapping[str, object],
) -> str:
    """`host` may be a name, an address of either kind, or the folder of a socket."""
    login = ":".join(quote(part or "", safe="") for part in (user, password)).removesuffix(":")
    server = f"[{host}]" if host and ":" in host else quote(host or "", safe="")
    place = f"{login}@" * bool(login) + server + f":{port}" * bool(port)
    query = urlencode(parameters, quote_via=quote)
    return f"postgresql://{place}/{quote(database, safe='')}?{query}".removesuffix("?")


def split_password(url: str) -> tuple[str, str | None]:
    """The URL without its password, and the password."""
    parts, removed = _parse(url, without=["password"])
    user, _, password = (parts.auth or "").partition(":")
    return parts._replace(auth=user or None).url, removed.get("password", unquote(password)) or None


def with_login(url: str, user: str, password: str) -> str:
    parts, _ = _parse(url, without=["user", "password"])
    return parts._replace(auth=f"{user}:{quote(password, safe='')}").url


def with_database(url: str, name: str) -> str:
    parts, _ = _parse(url, without=["dbname"])
    return parts._replace(path=f"/{quote(name)}").url


def with_application(url: str, name: str) -> str:
    """Its sessions go by this name in pg_stat_activity."""
    parts, _ = _parse(url, without=["application_name"])
    return parts._replace(query="&".join(filter(None, (parts.query, f"application_name={quote(name)}")))).url


def for_asyncpg(url: str) -> str:
    """SQLAlchemy's URL for that driver, which reads some of libpq's parameters, and only from a `dsn`."""
    parts, known = _parse(url, without=ASYNCPG_PARAMETERS)
    dsn = f"postgresql://?{urlencode(known, quote_via=quote)}"
    return parts._replace(scheme="postgresql+asyncpg", query=urlencode({"dsn": dsn})).url


def _parse(url: str, without: list[str]) -> tuple[Url, dict[str, str]]:
    """The URL less those parameters of its query, which would override its other parts; and their values."""
    from urllib3.util import parse_url  # Slow to import, and most commands never come here.

    parts = parse_url(url)
    query = dict(parse_qsl((parts.query or "").replace("+", "%2B")))  # To libpq, a plus is not a space.
    removed = {name: query.pop(name) for name in without if name in query}
    return parts._replace(scheme="postgresql", query=urlencode(query, quote_via=quote) or None), removed
