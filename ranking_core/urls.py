"""Postgres URLs, taken apart and put together."""

from urllib.parse import parse_qsl, quote, unquote, urlencode, urlsplit


def split_password(url: str) -> tuple[str, str | None]:
    """The URL without its password, and the password."""
    parts = urlsplit(url)
    query = _parameters(url)
    password = query.pop("password", unquote(parts.password or ""))
    login = f"{parts.username}@" if parts.username else ""
    return _join(login + parts.netloc.rpartition("@")[2], parts.path, query), password or None


def with_login(url: str, user: str, password: str) -> str:
    parts = urlsplit(url)
    query = {name: value for name, value in _parameters(url).items() if name not in ("user", "password")}
    return _join(f"{user}:{quote(password, safe='')}@{parts.netloc.rpartition('@')[2]}", parts.path, query)


def with_database(url: str, name: str) -> str:
    parts = urlsplit(url)
    query = {key: value for key, value in _parameters(url).items() if key != "dbname"}
    return _join(parts.netloc, f"/{quote(name)}", query)


def _parameters(url: str) -> dict[str, str]:
    return dict(parse_qsl(urlsplit(url).query.replace("+", "%2B")))  # To libpq, a plus is not a space.


def _join(authority: str, path: str, query: dict[str, str]) -> str:
    return f"postgresql://{authority}{path}" + (f"?{urlencode(query, quote_via=quote)}" if query else "")
