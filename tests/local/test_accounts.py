"""One home through four starts: twice on loopback, then behind TLS, then on loopback again."""

import os
import re
import shlex
import subprocess
import sys
from contextlib import contextmanager
from types import SimpleNamespace

import pytest
import requests
from playwright.sync_api import expect

from ranking_core.local import airflow
from ranking_core.local.home import ANY_PORT, free_port
from tests.local.proxy import MANUAL, NGINX, tls_proxy
from tests.service import Installation, running
from tests.web.conftest import PATIENCE_MS, browser  # noqa: F401

pytestmark = [pytest.mark.drill, pytest.mark.skipif(not NGINX and not os.getenv("CI"), reason="Needs nginx")]

EDITED, IN_THE_UI, ADAS, RESET = "3dited-in-the-file", "chang3d-in-the-ui", "ada-s-0wn", "r3set-by-command"


def token(service, user, password):
    login = {"username": user, "password": password}
    return requests.post(f"{service.url}/auth/token", json=login, timeout=60).json().get("access_token")


def lets_in(service, token):
    """As a bearer token and as the UI's cookie, which must agree."""
    ways = [{"headers": {"Authorization": f"Bearer {token}"}}, {"cookies": {"_token": token}}]
    [status] = {requests.get(f"{service.url}/rankings/", timeout=60, **way).status_code for way in ways}
    assert status in (200, 401, 403)
    return status == 200


def documented(installation, action, password=""):
    [line] = re.findall(rf"^rankings (airflow users {action} .*)", MANUAL.read_text(), re.MULTILINE)
    # In a session of its own it has no terminal, and so reads the password from its input.
    return installation.run(*shlex.split(line), input=f"{password}\n" * 2, start_new_session=True)


@pytest.fixture(scope="module")
def installation(tmp_path_factory):
    return Installation(
        tmp_path_factory.mktemp("accounts"),
        RANKINGS_LEAGUES="nba",
        AIRFLOW__CORE__DAGS_ARE_PAUSED_AT_CREATION="True",
        AIRFLOW__FAB__AUTH_RATE_LIMIT="100 per second",
    )


@pytest.fixture(scope="module")
def earlier():
    """Tokens that a later start must accept or refuse."""
    return SimpleNamespace()


class TestOnLoopback:
    def test_a_password_edited_in_its_file_ends_the_old_sessions(self, installation, earlier):
        with running(installation) as service:
            old_password, old_token = service.passwords["admin"], service.token()
            assert lets_in(service, old_token)
        (installation.home / "secrets/admin").write_text(f"{EDITED}\n")
        with running(installation) as service:
            assert not lets_in(service, old_token)
            assert not token(service, "admin", old_password)
            earlier.simple = token(service, "admin", EDITED)
            assert lets_in(service, earlier.simple)
            assert f"try `{installation.command[0]} show`" in service.output.read_text()
            assert "rankings up --accounts" in documented(installation, "create", ADAS).stderr


class TestBehindTls:
    @pytest.fixture(scope="class")
    @staticmethod
    def service(installation, tmp_path_factory):
        port = free_port(ANY_PORT)
        address = f"https://127.0.0.1:{port}"
        variables = installation.options["env"]
        proxied = Installation(installation.folder, **variables, AIRFLOW__API__BASE_URL=address)
        with (
            running(proxied) as service,
            tls_proxy(tmp_path_factory.mktemp("tls"), port, service.url) as file,
        ):
            service.address, service.certificate = address, file
            yield service

    @pytest.fixture
    def logged_in(self, service, browser):  # noqa: F811
        @contextmanager
        def log_in(user, password):
            with browser.new_context(ignore_https_errors=True) as context:
                context.set_default_timeout(PATIENCE_MS)
                calls = []
                context.on("request", lambda call: calls.append(call.url))
                page = context.new_page()
                page.goto(service.address)
                page.locator("input[name=username]").fill(user)
                page.locator("input[name=password]").fill(password)
                page.keyboard.press("Enter")
                page.get_by_role("link", name="Rankings", exact=True).wait_for()
                yield page
                assert [url for url in calls if service.address not in url] == []

        return log_in

    def test_a_viewer_finds_the_page_in_the_menu(self, service, logged_in):
        assert f"Rankings  {service.address}/plugin/rankings" in service.output.read_text()
        with logged_in("viewer", service.passwords["viewer"]) as page:
            page.get_by_role("link", name="Rankings", exact=True).click()
            expect(page.frame_locator("iframe").get_by_role("navigation", name="Views")).to_be_visible()
            cookies = {cookie["name"]: cookie["secure"] for cookie in page.context.cookies()}
        assert cookies == {"session": True, "_token": True}

    def test_each_caller_may_do_only_what_its_role_allows(self, service, earlier):
        def status(path, method="GET", user=None):
            login = {"Authorization": f"Bearer {service.token(user)}"} if user else {}
            address = service.address + path
            return requests.request(method, address, headers=login, verify=service.certificate).status_code

        assert status("/rankings/") == 401
        assert status("/execution/health") == 404
        assert status("/api/v2/dags", user="viewer") == 200
        assert status("/api/v2/dags/nba_results", "DELETE", user="viewer") == 403
        assert status("/auth/fab/v1/users", user="viewer") == 403
        assert not lets_in(service, earlier.simple)

    def test_the_command_line_adds_an_account_and_ends_its_sessions(self, service, installation, earlier):
        assert documented(installation, "create", ADAS).returncode == 0
        first = token(service, "ada", ADAS)
        assert lets_in(service, first)
        assert documented(installation, "reset-password", RESET).returncode == 0
        assert not lets_in(service, first)
        earlier.ada, earlier.viewer = token(service, "ada", RESET), service.token("viewer")
        assert lets_in(service, earlier.ada)

    def test_a_password_changed_in_the_ui_ends_the_other_sessions(self, service, logged_in):
        old_token = token(service, "admin", EDITED)
        with logged_in("admin", EDITED) as other, logged_in("admin", EDITED) as page:
            assert lets_in(service, old_token)
            page.goto(f"{service.address}/auth/resetmypassword/form")
            for box in page.locator("input[type=password]").all():
                box.fill(EDITED if "current" in box.get_attribute("name") else IN_THE_UI)
            with page.expect_navigation():
                page.keyboard.press("Enter")
            assert not lets_in(service, old_token)
            other.reload()
            expect(other.locator("input[name=password]")).to_be_visible()
        assert not service.leaks(EDITED, IN_THE_UI, ADAS, RESET)


class TestOnLoopbackAgain:
    def test_accounts_stay_as_they_were_unless_their_file_has_changed(self, installation, earlier):
        (installation.home / "secrets/viewer").unlink()
        with running(installation) as service:
            assert not token(service, "admin", EDITED)
            assert lets_in(service, token(service, "admin", IN_THE_UI))
            assert "secrets/admin is out of date" in service.output.read_text()
            assert lets_in(service, earlier.ada)
            assert not lets_in(service, earlier.viewer)
            assert lets_in(service, service.token("viewer"))
            assert not service.leaks(EDITED, IN_THE_UI)

            login = {"Authorization": f"Bearer {token(service, 'admin', IN_THE_UI)}"}
            assert requests.delete(f"{service.url}/auth/fab/v1/users/viewer", headers=login).ok
            as_at_a_start = [sys.executable, "-m", "rankings_airflow.accounts", service.home]
            variables = airflow.environment(installation.settings, service.airflow_url)
            subprocess.run(as_at_a_start, env=variables, check=True)
            assert sorted(service.airflow_rows("select username from ab_user")) == [("ada",), ("admin",)]
