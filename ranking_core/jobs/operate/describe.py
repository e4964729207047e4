"""The table reference, written from the comments in the database."""

import re

from ranking_core.store.database import Database
from ranking_core.store.published import lookups

INTRODUCTION = """\
# Tables

These are the relations of the schema `rankings`, which the role `reporter` reads. [Queries](queries.md) shows
how to connect. This page is written from the comments in `sql/migrations/`,
by `rankings tables > docs/tables.md`.
"""


def table_reference(database: Database) -> str:
    """As Markdown."""
    relations = lookups.relations(database)
    links = (f"[{name}](#{re.sub(r'[(),]', '', name).replace(' ', '-')})" for name, *_ in relations)
    lines = [INTRODUCTION, " ·\n".join(links)]
    for name, comment, columns in relations:
        lines += ["", f"## {name}", "", str(comment)]
        if columns:
            lines += ["", "| Column | Type | Meaning |", "|---|---|---|"]
            lines += [f"| `{column}` | {kind} | {meaning} |" for column, kind, meaning in columns]
    return "\n".join(lines) + "\n"
