"""What Basketball-Reference's pages have in common."""

from bs4 import Tag

from ranking_core.sources.http.markup import text_of

SITE = "https://www.basketball-reference.com"


def cells_of(row: Tag) -> dict[str, str]:
    """A row's text by each cell's `data-stat`, which stays the same when columns are added."""
    return {str(cell["data-stat"]): text_of(cell) for cell in row.find_all(True, {"data-stat": True})}
