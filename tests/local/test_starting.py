"""What `up` decides and refuses before it starts anything, and the command that it suggests."""

import os
import re
import shlex
import shutil
import site
import subprocess
import sys
from pathlib import Path

import pytest

from ranking_core.errors import InputError
from ranking_core.local import accounts, invocation
from tests.service import Installation

BROKER = {"RANKINGS_BROKER_URL": "redis://127.0.0.1:0/0"}


@pytest.mark.parametrize(
    ("host", "url", "has_accounts"),
    [
        ("127.0.0.1", "", False),
        ("127.0.0.2", "", False),
        ("localhost", "http://localhost:9000/airflow", False),
        ("0.0.0.0", "", True),
        ("", "", True),
        ("192.0.2.1", "", True),
        ("localhost.example.com", "", True),
        ("127.0.0.1", "http://rankings.example.com", True),
        ("127.0.0.1", "https://localhost", True),
    ],
)
def test_a_ui_that_others_can_reach_has_accounts(monkeypatch, tmp_path, host, url, has_accounts):
    monkeypatch.setenv("AIRFLOW__API__BASE_URL", url)
    assert bool(accounts.reason_for(tmp_path, host, were_asked_for=False)) == has_accounts


@pytest.mark.parametrize("url", ["rankings.example.com", "https://", "http://[oops"])
def test_a_base_url_that_is_none_is_refused(monkeypatch, url):
    monkeypatch.setenv("AIRFLOW__API__BASE_URL", url)
    with pytest.raises(InputError, match="AIRFLOW__API__BASE_URL must be"):
        accounts.public_url()


def test_an_empty_password_is_refused(installation):
    (installation.home / "secrets").mkdir(parents=True)
    (installation.home / "secrets/admin").write_text("\n")
    assert "secrets/admin is empty" in installation.run("up").stderr


def test_a_start_with_the_same_passwords_ends_no_session(tmp_path):
    accounts.prepare(tmp_path, with_accounts=False)
    (tmp_path / "secrets/jwt").write_text("key")
    accounts.prepare(tmp_path, with_accounts=False)
    assert (tmp_path / "secrets/jwt").read_text() == "key"


@pytest.fixture(scope="module")
def without_extras(tmp_path_factory):
    """The command, in an environment with every package of this one but the extras' providers."""
    folder = tmp_path_factory.mktemp("plain")
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", folder], check=True)
    [packages] = folder.glob("lib/*/site-packages")
    for path in Path(site.getsitepackages()[0]).iterdir():
        if not re.match("apache_airflow_providers_(fab|celery|redis)-", path.name):
            (packages / path.name).symlink_to(path)
    return [folder / "bin/python", "-c", "from ranking_core.cli.main import main; main()"]


@pytest.mark.parametrize(
    ("arguments", "variables", "extra"),
    [
        (["up", "--host", "0.0.0.0"], {}, "accounts"),
        (["up", "--accounts"], {}, "accounts"),
        (["up"], {"AIRFLOW__API__BASE_URL": "https://rankings.example.com"}, "accounts"),
        (["up"], BROKER, "celery"),
        (["worker"], BROKER, "celery"),
    ],
)
def test_a_missing_extra_is_named_at_once(without_extras, tmp_path, arguments, variables, extra):
    installation = Installation(tmp_path, without_extras, **variables)
    refused = installation.run(*arguments)
    assert refused.returncode == 1
    assert f"needs the extra `{extra}`" in refused.stderr
    assert not installation.home.exists()


def test_the_bare_name_is_suggested_only_if_another_terminal_would_find_it(monkeypatch, tmp_path):
    program = Path(sys.executable).with_name("rankings")
    monkeypatch.setattr(sys, "argv", [str(program)])
    monkeypatch.setenv("PATH", str(program.parent))
    assert invocation.command() == shlex.quote(str(program))
    monkeypatch.setenv("PATH", str(tmp_path))
    assert invocation.command() == shlex.quote(str(program))
    (tmp_path / "rankings").symlink_to(program)  # As pipx does.
    assert invocation.command() == "rankings"


def test_a_clone_suggests_its_script(pytestconfig, tmp_path):
    """In this clone, uv does nothing and `rankings` prints the suggestion."""
    clone = tmp_path / "Ada's clone"
    programs = clone / ".venv/bin"
    programs.mkdir(parents=True)
    for name in ("run", "uv.lock", "pyproject.toml", ".python-version"):
        shutil.copy(pytestconfig.rootpath / name, clone)
    (tmp_path / "uv").symlink_to(shutil.which("true"))
    (programs / "rankings").write_text(
        f"#!{sys.executable}\nfrom ranking_core.local.invocation import command\nprint(command())"
    )
    (programs / "rankings").chmod(0o755)

    def suggestion(command, folder):
        variables = {"PATH": f"{tmp_path}:{os.defpath}"}
        return subprocess.check_output(command, shell=True, cwd=folder, env=variables, text=True).strip()

    assert suggestion("./run rankings", clone) == "./run rankings"
    from_elsewhere = suggestion(shlex.join([str(clone / "run"), "rankings"]), tmp_path)
    assert shlex.split(from_elsewhere) == [str(clone / "run"), "rankings"]
