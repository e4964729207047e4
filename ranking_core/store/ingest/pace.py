"""The pace kept with each server, and a source's credits: in Postgres, so that they hold across all tasks."""

from dataclasses import dataclass
from datetime import date

from ranking_core.store.database import Database
from ranking_core.store.queries import queries_of

sql = queries_of(__file__)


@dataclass(frozen=True)
class ServerLedger:
    database: Database
    source: str
    today: date
    mirror: str | None = None

    def _name(self, server: str) -> str:
        """A mirror is not the server itself, and a replay's next morning can come a second after the last."""
        return f"{server} at {self.mirror} on {self.today}" if self.mirror else server

    def take_turn(self, server: str, pause_seconds: float) -> float:
        values = {"server": self._name(server), "pause": pause_seconds}
        if self.database.execute(sql("book_turn"), values):
            return 0
        return max(float(self.database.value(sql("seconds_to_wait"), values)), 0.001)

    def hold(self, server: str, seconds: float) -> None:
        self.database.execute(sql("hold"), {"server": self._name(server), "seconds": seconds})

    def recent_robots(self, server: str) -> str | None:
        text: str | None = self.database.value(sql("recent_robots"), {"server": self._name(server)})
        return text

    def save_robots(self, server: str, robots_txt: str) -> None:
        self.database.execute(sql("save_robots"), {"server": self._name(server), "text": robots_txt})

    def save_credits(self, credits: int) -> None:
        self.database.execute(
            sql("save_credits"), {"source": self.source, "credits": credits, "today": self.today}
        )


def credits_left(database: Database, today: date) -> dict[str, int]:
    """By source, as each last said. Credits are renewed on the first of the month."""
    return dict(database.rows(sql("credits_left"), {"first": today.replace(day=1)}))
