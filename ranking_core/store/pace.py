"""The pace kept with each host, in Postgres so that it holds across tasks and machines."""

from ranking_core.store.database import Database


class HostLedger:
    def __init__(self, database: Database) -> None:
        self.database = database

    def take_turn(self, host: str, pause_seconds: float, longest_wait_seconds: float) -> float:
        values = {"host": host, "pause": pause_seconds}
        with self.database.transaction():
            wait = float(
                self.database.value(
                    """
                    insert into ingest.hosts (host) values (%(host)s)
                    on conflict (host) do update
                    set next_call_at = greatest(hosts.next_call_at, clock_timestamp())
                    returning greatest(0, extract(epoch from next_call_at - clock_timestamp()))
                    """,
                    values,
                )
            )
            if wait <= longest_wait_seconds:
                self.database.execute(
                    """
                    update ingest.hosts set next_call_at = next_call_at + make_interval(secs => %(pause)s)
                    where host = %(host)s
                    """,
                    values,
                )
        return wait

    def hold(self, host: str, seconds: float) -> None:
        self.database.execute(
            """
            update ingest.hosts
            set next_call_at = greatest(next_call_at, now() + make_interval(secs => %(seconds)s))
            where host = %(host)s
            """,
            {"host": host, "seconds": seconds},
        )

    def recent_robots(self, host: str) -> str | None:
        text: str | None = self.database.value(
            """
            select robots_txt from ingest.hosts
            where host = %(host)s and robots_read_at > now() - interval '20 hours'
            """,
            {"host": host},
        )
        return text

    def save_robots(self, host: str, robots_txt: str) -> None:
        self.database.execute(
            "update ingest.hosts set robots_txt = %(text)s, robots_read_at = now() where host = %(host)s",
            {"host": host, "text": robots_txt},
        )
