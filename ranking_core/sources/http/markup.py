"""Readings that the parsers of HTML pages share."""

from bs4 import BeautifulSoup, Tag

from ranking_core.errors import SourceError


def whole_page(body: bytes) -> BeautifulSoup:
    """An HTML parser closes open tags, so a page that was cut would pass for a shorter one."""
    if b"</html>" not in body.lower():
        raise SourceError(f"the reply is cut short or is not a page; it ends {body[-60:]!r}")
    return BeautifulSoup(body, "lxml", from_encoding="utf-8")


def text_of(tag: Tag) -> str:
    return " ".join(tag.get_text(" ").split())
