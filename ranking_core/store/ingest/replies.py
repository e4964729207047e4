"""Raw replies, kept so that a mended parser can read them again without fetching."""

import gzip
import hashlib
from collections.abc import Iterator
from datetime import date, datetime
from typing import NamedTuple

from ranking_core.store.database import Database
from ranking_core.store.ingest.watermarks import FeedKey
from ranking_core.store.queries import queries_of

sql = queries_of(__file__)


class SavedReply(NamedTuple):
    url: str
    page: str
    """What the parser was told of the page, as JSON."""
    fetched_at: datetime
    body: bytes
    reply_id: int | None = None


def save_reply(database: Database, feed: FeedKey, reply: SavedReply) -> int:
    """Gives its id, or that of the last one from its address, if they are equal."""
    packed = {
        "sha256": hashlib.sha256(reply.body).digest(),
        "body": gzip.compress(reply.body, compresslevel=4),
    }
    return int(database.value(sql("save"), feed._asdict() | reply._asdict() | packed))


def saved_replies(database: Database, feed: FeedKey, since: date) -> Iterator[list[SavedReply]]:
    """For each page fetched since a date, oldest page first: its replies, newest first."""
    for reply_ids in database.column(sql("pages"), feed._asdict() | {"since": since}):
        rows = database.rows(sql("with_ids"), {"ids": reply_ids})
        yield [SavedReply(*row._replace(body_gzip=gzip.decompress(row.body_gzip))) for row in rows]
