"""The small world's page, and headless Chromium, which may neither fail nor call any other server."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.web.site import serving

OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]
PATIENCE_MS = 120_000
"""It only ends a hang."""


@pytest.fixture(scope="module")
def site(new_settings, small_world):
    with serving(new_settings(copy_of=small_world)) as site:
        yield site


@pytest.fixture
def own_site(new_settings, small_world):
    with serving(new_settings(copy_of=small_world)) as site:
        yield site


@pytest.fixture(scope="module")
def browser():
    """The system's Chromium, or else the one from `playwright install chromium`."""
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=[*OFFLINE, "--disable-gpu", "--no-first-run"]
        )


@pytest.fixture(scope="module")
def new_page(browser):
    faults = []

    def watch(page):
        page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        page.on("pageerror", lambda error: "/rankings/" in (error.stack or "") and faults.append(error.stack))
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))

    def make():
        context = browser.new_context(permissions=["clipboard-read", "clipboard-write"])
        context.set_default_timeout(PATIENCE_MS)
        context.on("page", watch)
        context.on("request", lambda call: "//127.0.0.1:" in call.url or faults.append(call.url))
        return context.new_page()

    yield make
    assert faults == []
