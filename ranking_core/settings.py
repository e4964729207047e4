"""Settings, from `RANKINGS_*` variables in the environment or in `.env`. docs/settings.md lists them."""

import os
import re
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from dotenv import dotenv_values
from msgspec.structs import force_setattr, replace
from platformdirs import user_data_dir

from ranking_core.errors import InputError

PREFIX = "RANKINGS_"
LISTS = ("sources", "cricket_weights")

Weight = Annotated[float, msgspec.Meta(ge=0)]


class Settings(msgspec.Struct, frozen=True, kw_only=True):
    home_dir: str = msgspec.field(name="home", default_factory=lambda: user_data_dir("power-rankings"))
    database_url: str | None = None
    reporter_password: str | None = None
    mirror: str | None = None
    sources: tuple[str, ...] = ("espn", "odds_api", "basketball_reference", "cricinfo", "cricsheet")
    odds_api_key: str | None = None
    alert_url: str | None = None
    demo: bool = False
    window: Annotated[int, msgspec.Meta(ge=1)] | Literal["auto"] = 20
    cricket_damping: Annotated[float, msgspec.Meta(gt=0, lt=1)] = 0.85
    cricket_weights: tuple[Weight, Weight, Weight] = (60, 20, 20)

    def __post_init__(self) -> None:
        """The demo has no way to the real database, a live source, a paid key or a real person."""
        if self.demo:
            for name in ("database_url", "reporter_password", "odds_api_key", "alert_url"):
                force_setattr(self, name, None)
            port = self.home / "ports" / "demo"  # Until `up` writes it, port 0 refuses every call.
            world = f"http://127.0.0.1:{port.read_text() if port.exists() else 0}"
            force_setattr(self, "mirror", self.mirror or world)

    @property
    def home(self) -> Path:
        """The folder of all state. The demo keeps its own inside it, so it can never touch real data."""
        home = Path(self.home_dir).expanduser().resolve()
        return home / "demo" if self.demo else home

    def __repr__(self) -> str:
        return f"Settings(home={self.home})"  # The other fields can hold secrets.


def load_settings() -> Settings:
    values: dict[str, object] = {}
    for variable, text in (dotenv_values(".env") | os.environ).items():
        name = variable.removeprefix(PREFIX).lower()
        if variable.startswith(PREFIX) and text is not None and (text or name == "sources"):
            values[name] = re.findall(r"[^,/\s]+", text.lower()) if name in LISTS else text
    if str(values.get("window")).isdigit():
        values["window"] = int(str(values["window"]))
    try:
        settings = msgspec.convert(values, Settings, strict=False)
    except msgspec.ValidationError as error:
        message = re.sub(r"`\$\.(\w+)\S*", lambda field: PREFIX + field[1].upper(), str(error))
        raise InputError(f"A setting cannot be used. {message}") from None
    return replace(settings, mirror=None) if settings.demo else settings
