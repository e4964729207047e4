"""Raw replies, kept so that a mended parser can read them again without fetching."""

import gzip
import hashlib
from collections.abc import Iterator
from datetime import date, datetime
from typing import NamedTuple

from ranking_core.store.database import Database


class SavedReply(NamedTuple):
    source: str
    topic: str
    url: str
    page: str
    """What the parser was told of the page, as JSON."""
    fetched_at: datetime
    body: bytes


def save_reply(database: Database, reply: SavedReply) -> None:
    database.execute(
        """
        insert into ingest.replies (source, topic, url, page, fetched_at, sha256, body_gzip)
        select %(source)s, %(topic)s, %(url)s, %(page)s, %(fetched_at)s, %(sha256)s, %(body)s
        where (%(sha256)s, %(page)s::jsonb) is distinct from (
            select (sha256, page) from ingest.replies where url = %(url)s order by reply_id desc limit 1
        )
        """,
        reply._asdict()
        | {"sha256": hashlib.sha256(reply.body).digest(), "body": gzip.compress(reply.body, compresslevel=4)},
    )


def saved_replies(database: Database, source: str, topic: str, since: date) -> Iterator[list[SavedReply]]:
    """For each page fetched since a date, oldest page first: its replies, newest first."""
    pages = database.rows(
        """
        select array_agg(reply_id) as reply_ids
        from ingest.replies
        where source = %(source)s and topic = %(topic)s and fetched_at >= %(since)s
        group by url, page ->> 'through'
        order by max(reply_id)
        """,
        {"source": source, "topic": topic, "since": since},
    )
    for page in pages:
        rows = database.rows(
            """
            select url, page::text, fetched_at, body_gzip from ingest.replies
            where reply_id = any(%(ids)s)
            order by reply_id desc
            """,
            {"ids": page.reply_ids},
        )
        yield [
            SavedReply(source, topic, r.url, r.page, r.fetched_at, gzip.decompress(r.body_gzip)) for r in rows
        ]
