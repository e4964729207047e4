"""The pace kept with each host, and a source's credits: in Postgres, so that they hold across all tasks."""

from dataclasses import dataclass
from datetime import date

from ranking_core.store.database import Database


@dataclass(frozen=True)
class ServerLedger:
    database: Database
    source: str
    today: date
    mirror: str | None = None

    def _name(self, host: str) -> str:
        """A mirror is not the host itself, and a replay's next morning can come a second after the last."""
        return f"{host} at {self.mirror} on {self.today}" if self.mirror else host

    def take_turn(self, host: str, pause_seconds: float) -> float:
        values = {"host": self._name(host), "pause": pause_seconds}
        is_booked = self.database.execute(
            """
            insert into ingest.hosts (host, next_call_at)
            values (%(host)s, clock_timestamp() + make_interval(secs => %(pause)s))
            on conflict (host) do update set next_call_at = excluded.next_call_at
            where hosts.next_call_at <= clock_timestamp()
            """,
            values,
        )
        if is_booked:
            return 0
        wait = self.database.value(
            """
            select extract(epoch from next_call_at - clock_timestamp()) from ingest.hosts
            where host = %(host)s
            """,
            values,
        )
        return max(float(wait), 0.001)

    def hold(self, host: str, seconds: float) -> None:
        self.database.execute(
            """
            update ingest.hosts
            set next_call_at = greatest(next_call_at, clock_timestamp() + make_interval(secs => %(seconds)s))
            where host = %(host)s
            """,
            {"host": self._name(host), "seconds": seconds},
        )

    def recent_robots(self, host: str) -> str | None:
        text: str | None = self.database.value(
            """
            select robots_txt from ingest.hosts
            where host = %(host)s and robots_read_at > now() - interval '20 hours'
            """,
            {"host": self._name(host)},
        )
        return text

    def save_robots(self, host: str, robots_txt: str) -> None:
        self.database.execute(
            "update ingest.hosts set robots_txt = %(text)s, robots_read_at = now() where host = %(host)s",
            {"host": self._name(host), "text": robots_txt},
        )

    def save_credits(self, credits: int) -> None:
        self.database.execute(
            """
            insert into ingest.credits (source, credits, read_on) values (%(source)s, %(credits)s, %(today)s)
            on conflict (source) do update set credits = excluded.credits, read_on = excluded.read_on
            """,
            {"source": self.source, "credits": credits, "today": self.today},
        )


def credits_left(database: Database, today: date) -> dict[str, int]:
    """By source, as each last said. Credits are renewed on the first of the month."""
    query = "select source, credits::bigint from ingest.credits where read_on >= %(first)s"
    return dict(database.rows(query, {"first": today.replace(day=1)}))
