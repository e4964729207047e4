"""Readings that the parsers of HTML pages share."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from bs4 import BeautifulSoup, Tag

from ranking_core.errors import InputError, SourceError
from ranking_core.leagues.records import Reject

Row = TypeVar("Row")


def whole_page(body: bytes) -> BeautifulSoup:
    """An HTML parser closes open tags, so a page that was cut would pass for a shorter one."""
    if b"</html>" not in body.lower():
        raise SourceError(f"the reply is cut short or is not a page; it ends {body[-60:]!r}")
    return BeautifulSoup(body, "lxml", from_encoding="utf-8")


def text_of(tag: Tag) -> str:
    return " ".join(tag.get_text(" ").split())


def read_rows(rows: Iterable[Tag], read: Callable[[Tag], Row]) -> tuple[list[Row], list[Reject]]:
    """A row that cannot be read is set aside. If many cannot, it is the page that has changed."""
    values, rejects = [], []
    for row in rows:
        try:
            values.append(read(row))
        except InputError as error:
            rejects.append(Reject(str(error), text_of(row)))
    if (rejects and not values) or len(rejects) > max(2, len(values) / 3):
        total = len(rejects) + len(values)
        raise SourceError(f"{len(rejects)} of {total} rows cannot be read: {rejects[0].reason}")
    return values, rejects
