"""Starting and stopping the service."""

import sys
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Annotated

import typer

from ranking_core.errors import InputError, RankingsError
from ranking_core.settings import Settings, load_settings

if TYPE_CHECKING:
    from ranking_core.service import Addresses

app = typer.Typer()


@app.command()
def up(
    demo: Annotated[bool, typer.Option("--demo", help="Run offline, on a simulated world.")] = False,
    port: Annotated[
        int | None, typer.Option(min=1, max=65535, help="The UI's port. Otherwise 8080, or another if busy.")
    ] = None,
    host: Annotated[
        str, typer.Option(help="The UI's address. It speaks plain HTTP, and has accounts beyond loopback.")
    ] = "127.0.0.1",
    accounts: Annotated[
        bool, typer.Option("--accounts", help="Have real accounts, on loopback too, from now on.")
    ] = False,
) -> None:
    """Run Postgres and Airflow until Ctrl-C."""
    from ranking_core import service

    settings = _settings(demo)
    service.up(settings, host, port, _say, partial(_greet, settings), with_accounts=accounts)
    _say("Stopped.")


@app.command()
def down(demo: Annotated[bool, typer.Option("--demo", help="Stop only the demo.")] = False) -> None:
    """Stop the service, the demo and their embedded databases."""
    from ranking_core import service

    _say("Stopped." if service.down(_settings(demo)) else "Nothing was running.")


@app.command()
def worker(
    server: Annotated[str | None, typer.Option(help="The UI's URL, if `up` runs on another machine.")] = None,
    slots: Annotated[int, typer.Option(min=1, help="How many tasks it runs at once.")] = 2,
) -> None:
    """Run the service's tasks as a Celery worker. Needs RANKINGS_BROKER_URL."""
    from ranking_core import service

    service.become_worker(load_settings(), server, slots)


@app.command(
    context_settings={"allow_extra_args": True, "ignore_unknown_options": True}, add_help_option=False
)
def airflow(context: typer.Context) -> None:
    """Run Airflow's own command line on this service, such as `rankings airflow dags list`."""
    from ranking_core import service

    service.become_airflow(load_settings(), context.args or ["--help"])


@app.command()
def check_alerts() -> None:
    """Send a trial alert to RANKINGS_ALERT_URL."""
    from ranking_core.jobs.operate import alerts

    settings = load_settings()
    if not settings.alert_url:
        raise InputError("RANKINGS_ALERT_URL is not set, or this is the demo, which sends no alerts.")
    alerts.check_url(settings)
    if not alerts.send(settings, "a trial alert", "Alerts reach you here."):
        raise RankingsError("The service in RANKINGS_ALERT_URL did not take the alert.")
    _say("Sent.")


def _settings(demo: bool) -> Settings:
    return load_settings().replace(demo=True, mirror=None) if demo else load_settings()


def _say(text: str) -> None:
    with suppress(OSError):  # The service outlives a closed terminal or pipe.
        print(text, flush=True)


def _greet(settings: Settings, addresses: Addresses) -> None:
    """Passwords are shown only on a terminal. Anywhere else, the output is somebody's log."""
    from ranking_core.local import accounts, invocation
    from ranking_core.urls import split_password

    sql, ui = addresses.reporter_url, accounts.public_url() or addresses.ui_url
    if not sys.stdout.isatty():
        file = settings.home / "secrets" / "reporter"
        place = "RANKINGS_REPORTER_PASSWORD" if settings.reporter_password else file
        sql = f"{split_password(sql)[0]} (password in {place})"
    command = invocation.command() + (" --demo" if settings.demo else "")
    lines = [
        "\nThe demo is up. All its data is SIMULATED." if settings.demo else "\nPower rankings is up.",
        f"  Airflow   {ui}",
        f"  Rankings  {ui}/plugin/rankings",
        f"  Log in    {_logins(settings)}",
        f"  SQL       {sql}",
        f"  Logs      {settings.home / 'logs'}",
        f"Tasks wait for a worker, such as `{command} worker`."
        if settings.broker_url
        else "Loading has begun.",
        f"In another terminal, try `{command} show` or `{command} sql`. Ctrl-C stops everything.",
    ]
    _say("\n".join(lines))


def _logins(settings: Settings) -> str:
    from ranking_core.local import accounts

    outdated = accounts.Record.read(settings.home).outdated
    valid = {user: word for user, word in accounts.passwords(settings.home).items() if user not in outdated}
    if sys.stdout.isatty():
        shown = ", ".join(f"{user} / {password}" for user, password in valid.items())
    else:
        shown = " or ".join(valid) + f" (passwords in {settings.home / 'secrets'})"
    changed = [f"{user} was changed in Airflow, so secrets/{user} is out of date" for user in outdated]
    return "; ".join([shown, *changed] if valid else changed)
