"""Settings, from `RANKINGS_*` variables in the environment or in `.env`. docs/settings.md lists them."""

import os
import re
from collections.abc import Iterable
from datetime import date
from difflib import get_close_matches
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple, Self
from urllib.parse import urlsplit

from dotenv import dotenv_values
from platformdirs import user_data_dir
from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    NonNegativeFloat,
    PositiveInt,
    ValidationError,
    ValidationInfo,
    field_validator,
    model_validator,
)

from ranking_core.errors import InputError
from ranking_core.leagues import League, league_named, read_leagues

PREFIX = "RANKINGS_"
DEFAULT_SOURCES = ("espn", "odds_api", "sportsdataverse", "basketball_reference", "cricinfo", "cricsheet")
CONNECTION = "rankings_db"
OWN_AIRFLOW = "POWER_RANKINGS_OWNS_AIRFLOW"
"""In the environment of the Airflow that `up` runs, and of no other."""
URLS = {
    "database_url": ("postgres(ql)?", "postgresql://USER:PASSWORD@HOST:5432/NAME"),
    "mirror": ("https?", "http://127.0.0.1:8765"),
    "broker_url": ("rediss?", "redis://:PASSWORD@HOST:6379/0"),
}
IN_THE_DEMO = {
    **dict.fromkeys(
        ("database_url", "reporter_password", "odds_api_key", "alert_url", "broker_url", "today")
    ),
    "backup_folder": None,
    **{"mirror_pace": 0, "past_seasons": 1, "league_entries": ("default",)},
}
"""It has no way to the real database, a live source, a paid key or a real person."""

Words = BeforeValidator(lambda text: re.findall(r"[^,/\s]+", text.lower()) if isinstance(text, str) else text)
Prior = Literal["wins", "massey", "colley", "pagerank", "elo", "ensemble", "bayes_ensemble"]


class Task(NamedTuple):
    """What a task learns from the Airflow that runs it."""

    database_url: str | None
    has_home: bool = False
    """Only in the service's own Airflow. In another, a worker's disk may be gone after the task."""

    def url(self) -> str:
        if not self.database_url:
            raise InputError(
                f"The Airflow Connection {CONNECTION} is missing, or names no database. "
                "Add it, with the host, login, password and database of the service's Postgres."
            )
        return self.database_url


class Settings(BaseModel):
    """Only `load_settings` reads the environment, so settings made in code never reach a user's database."""

    model_config = ConfigDict(validate_by_name=True, frozen=True, hide_input_in_errors=True)

    home_dir: str = Field(validation_alias="home", default_factory=lambda: user_data_dir("power-rankings"))
    league_entries: tuple[str, ...] = Field(default=("default",), validation_alias="leagues", min_length=1)
    database_url: str | None = None
    reporter_password: str | None = None
    mirror: str | None = None
    mirror_pace: float = Field(default=0, ge=0, le=1)
    today: date | None = None
    sources: Annotated[tuple[str, ...], Words] = DEFAULT_SOURCES
    past_seasons: PositiveInt = 10
    contact_url: str | None = None
    odds_api_key: str | None = None
    alert_url: str | None = None
    broker_url: str | None = None
    backups: PositiveInt = 7
    backup_folder: str | None = None
    dag_prefix: str = Field(default="", pattern=r"^[A-Za-z0-9_-]*$", max_length=100)
    demo: bool = False
    window: PositiveInt | Literal["auto"] = 20
    teamrank_prior: Prior = "wins"
    cricket_damping: float = Field(default=0.85, gt=0, lt=1)
    cricket_weights: Annotated[tuple[NonNegativeFloat, NonNegativeFloat, NonNegativeFloat], Words] = (
        60,
        20,
        20,
    )
    task: Task | None = None
    """No variable sets it."""

    @model_validator(mode="before")
    @classmethod
    def _empty_is_unset(cls, values: dict[str, Any]) -> dict[str, Any]:
        """Except that an empty list of sources switches them all off."""
        return {name: value for name, value in values.items() if value != "" or name == "sources"}

    @field_validator("league_entries", mode="before")
    @classmethod
    def _with_whole_paths(cls, entries: str | tuple[str, ...]) -> list[str]:
        """Tasks start in another folder."""
        names = filter(None, map(str.strip, entries.split(",") if isinstance(entries, str) else entries))
        return [str(_whole(name)) if name.lower().endswith(".toml") else name for name in names]

    @field_validator("backup_folder")
    @classmethod
    def _as_whole_path(cls, folder: str | None) -> str | None:
        if folder and "://" in folder:
            raise InputError(f"{PREFIX}BACKUP_FOLDER must be the path of a folder, not a URL.")
        return folder and str(_whole(folder))

    @field_validator(*URLS)
    @classmethod
    def _is_a_url(cls, url: str | None, about: ValidationInfo) -> str | None:
        pattern, example = URLS[str(about.field_name)]
        try:
            if url is None or (re.match(f"{pattern}://", url) and (urlsplit(url).port or 0) >= 0):
                return url
        except ValueError:  # Its message can quote a password.
            pass
        raise InputError(f"{PREFIX}{str(about.field_name).upper()} must be a URL like {example}.")

    @model_validator(mode="after")
    def _fits_together(self) -> Self:
        if self.demo and not self.has_home:
            raise InputError(
                f"{PREFIX}DEMO is for `rankings up` alone: its data must not reach {CONNECTION}."
            )
        if self.demo:
            port = self.home / "ports" / "demo"  # Until `up` writes it, port 0 refuses every call.
            world = f"http://127.0.0.1:{port.read_text() if port.exists() else 0}"
            vars(self).update(IN_THE_DEMO, mirror=self.mirror or world)
        if self.today and not self.mirror:
            raise InputError(f"{PREFIX}TODAY needs {PREFIX}MIRROR: a live source tells of the real day only.")
        if self.contact_url and not re.fullmatch(r"[ -~]{1,200}", self.contact_url):
            raise InputError(f"{PREFIX}CONTACT_URL must be one short line of ASCII. Percent-encode the rest.")
        return self

    @property
    def has_home(self) -> bool:
        return self.task is None or self.task.has_home

    @property
    def home(self) -> Path:
        """The folder of all state. The demo keeps its own inside it, so it can never touch real data.

        Where there is none, this is a scratch folder, for what can be lost.
        """
        if not self.has_home:
            from tempfile import gettempdir

            return Path(gettempdir(), f"power-rankings-{os.geteuid()}")
        return _whole(self.home_dir) / "demo" if self.demo else _whole(self.home_dir)

    @cached_property
    def leagues(self) -> tuple[League, ...]:
        """Those that are on."""
        return read_leagues(self.league_entries)

    def league(self, name: str | None) -> League:
        """The league of that name, which must be on, or else the first that is."""
        return league_named(name, self.leagues)

    def leagues_named(self, names: list[str] | None) -> list[League]:
        """Without names, all that are on."""
        return list(dict.fromkeys(map(self.league, names)) if names else self.leagues)

    def replace(self, **changes: Any) -> Self:
        return type(self)(**{_key(name): value for name, value in (self.model_dump() | changes).items()})

    def as_environment(self) -> dict[str, str]:
        """The variables that give another process these same settings, wherever it starts."""
        values = self.model_dump(exclude={"task"}) | {"home_dir": _whole(self.home_dir)}
        return {_variable(name): _text(value) for name, value in values.items()}

    def __repr_args__(self) -> list[tuple[str, Path]]:
        return [("home", self.home)]  # The other fields can hold secrets.


def load_settings() -> Settings:
    values = {
        variable.removeprefix(PREFIX).lower(): text
        for variable, text in (dotenv_values(".env", encoding="utf-8-sig") | os.environ).items()
        if variable.startswith(PREFIX) and variable != _variable("task") and text is not None
    }
    _refuse_misspellings(values)
    try:
        settings = Settings.model_validate(values, by_name=False)
    except ValidationError as error:
        fault = error.errors()[0]
        raise InputError(f"{_variable(str(fault['loc'][0]))} cannot be used: {fault['msg']}.") from None
    return settings.replace(mirror=None) if settings.demo else settings


def _refuse_misspellings(names: Iterable[str]) -> None:
    """A near miss would silently leave the default in force. Other names may be another program's."""
    known = [_key(name) for name in Settings.model_fields if name != "task"]
    for name in names:
        if near := name not in known and get_close_matches(name, known, 1, 0.85):
            raise InputError(f"{PREFIX}{name.upper()} is no setting. Did you mean {_variable(near[0])}?")


def _key(field: str) -> str:
    return str(getattr(Settings.model_fields.get(field), "validation_alias", None) or field)


def _variable(field: str) -> str:
    return PREFIX + _key(field).upper()


def _whole(path: str) -> Path:
    return Path(path).expanduser().resolve()


def _text(value: object) -> str:
    return ",".join(map(str, value)) if isinstance(value, tuple) else "" if value is None else str(value)
