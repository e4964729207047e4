"""The HTTP client. It says who it is, obeys robots.txt, keeps a pace per server, and stops on a refusal."""

import logging
import time
from contextlib import suppress
from importlib.metadata import version
from typing import NamedTuple, Protocol, Self
from urllib.parse import urljoin, urlsplit

import requests
from protego import Protego
from urllib3.exceptions import InvalidHeader
from urllib3.util import Retry

from ranking_core.errors import SourceError, SourceUnavailableError
from ranking_core.settings import Settings
from ranking_core.sources.feed import Source

PRODUCT = "power-rankings"
TIMEOUT_SECONDS = 30
"""To connect, and between two pieces of a reply."""
LONGEST_REPLY_SECONDS = 600
RETRIES = 3
SERVER_ERRORS = (500, 502, 503, 504)
LONGEST_WAIT_SECONDS = 120
"""A server that asks us to stay away for longer is left alone until then, and its task fails meanwhile."""
BLOCK_SECONDS = 3600
"""How long to stay away after a 429 that does not say."""
REFUSALS = {
    401: "it wants a login or a key",
    403: "it blocks this client",
    429: "it has had too many requests",
}


class BadPageError(SourceError):
    """The source answered, but not with this page. Its other pages may be fine."""


class NotFoundError(BadPageError):
    """The source has no such page."""


class ServerError(BadPageError, SourceUnavailableError):
    """The source failed to make the page, even when asked again."""


class NoAnswerError(SourceUnavailableError):
    """The source could not be reached, or did not begin to answer in time."""


class Ledger(Protocol):
    """What all tasks share about a source and its servers, on whichever machine they run."""

    def take_turn(self, server: str, pause_seconds: float) -> float:
        """Books a call and gives 0, or else gives the seconds until the server may be called."""

    def hold(self, server: str, seconds: float) -> None: ...

    def recent_robots(self, server: str) -> str | None: ...

    def save_robots(self, server: str, robots_txt: str) -> None: ...

    def save_credits(self, credits: int) -> None: ...


class Reply(NamedTuple):
    response: requests.Response
    body: bytes

    @property
    def stay_away_seconds(self) -> float:
        status, asked = self.response.status_code, self.response.headers.get("Retry-After")
        if status == 200 or (asked is None and status != 429):
            return 0
        with suppress(InvalidHeader):
            return Retry().parse_retry_after(asked or "")
        return BLOCK_SECONDS

    @property
    def is_worth_retrying(self) -> bool:
        is_passing = self.response.status_code in (429, *SERVER_ERRORS)
        return is_passing and self.stay_away_seconds <= LONGEST_WAIT_SECONDS


class Client:
    """Fetches one source's pages. With a mirror, `https://SERVER/PATH` is `MIRROR/SERVER/PATH`."""

    def __init__(self, source: Source, ledger: Ledger, settings: Settings) -> None:
        self.source, self.ledger, self.settings = source, ledger, settings
        key = settings.odds_api_key
        self.secret = {source.key_parameter: key} if source.key_parameter and key else {}
        self.pace = settings.mirror_pace if settings.mirror else 1
        self.robots: dict[str, Protego] = {}
        self.session = requests.Session()
        contact = f" (+{settings.contact_url})" if settings.contact_url else ""
        self.session.headers["User-Agent"] = f"{PRODUCT}/{version(PRODUCT)}{contact}"
        self.session.trust_env = not settings.mirror
        # urllib3 logs whole addresses, and one of them holds the API key.
        logging.getLogger("urllib3").setLevel(logging.CRITICAL)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_exception: object) -> None:
        self.session.close()

    def fetch(self, url: str) -> bytes:
        robots = self._robots_of(url)
        if not robots.can_fetch(url, PRODUCT):
            raise SourceError("its robots.txt forbids this page")
        # A redirect could lead to a server that we must not call, so it counts as a change of shape.
        response, body = self._ask(url, self._pause_for(robots), self.secret, follow_redirects=False)
        with suppress(KeyError, ValueError, OverflowError):
            self.ledger.save_credits(int(float(response.headers[self.source.credits_header])))
        self._raise_for_status(response)
        for key in self.secret.values():
            body = body.replace(key.encode(), b"***")
        return body

    def _pause_for(self, robots: Protego | None) -> float:
        crawl_delay = robots.crawl_delay(PRODUCT) if robots else None
        return self.pace * max(self.source.pause_seconds, crawl_delay or 0)

    def _robots_of(self, url: str) -> Protego:
        server = urlsplit(url).netloc
        if server not in self.robots:
            text = self.ledger.recent_robots(server)
            self.robots[server] = self._read_robots(url) if text is None else Protego.parse(text)
        return self.robots[server]

    def _read_robots(self, url: str) -> Protego:
        address, server = urljoin(url, "/robots.txt"), urlsplit(url).netloc
        response, body = self._ask(address, self._pause_for(None), {}, not self.settings.mirror)
        if response.status_code == 429 or response.status_code >= 500:
            self._raise_for_status(response)
        # By RFC 9309, a robots.txt that is missing or withheld forbids nothing.
        text = body.decode(errors="replace").replace("\0", "") if response.status_code == 200 else ""
        robots = Protego.parse(text)
        self.ledger.save_robots(server, text)
        self.ledger.hold(server, self._pause_for(robots))  # Its crawl delay counts from this call on.
        return robots

    def _ask(self, url: str, pause_seconds: float, secret: dict[str, str], follow_redirects: bool) -> Reply:
        """Every try waits its turn, and each failed one doubles the pause for all who call this server."""
        server, tries = urlsplit(url).netloc, 0
        while True:
            self._wait_turn(server, pause_seconds)
            tries += 1
            try:
                reply = self._get(url, secret, follow_redirects)
            except NoAnswerError:
                if tries > RETRIES:
                    raise
            else:
                if reply.stay_away_seconds:
                    self.ledger.hold(server, reply.stay_away_seconds)
                if tries > RETRIES or not reply.is_worth_retrying:
                    return reply
            self.ledger.hold(server, min(pause_seconds * 2**tries, LONGEST_WAIT_SECONDS))

    def _wait_turn(self, server: str, pause_seconds: float) -> None:
        """Asks again after each wait, since another task may have been refused meanwhile."""
        while wait := self.ledger.take_turn(server, pause_seconds):
            if wait > LONGEST_WAIT_SECONDS:
                raise SourceUnavailableError(f"it asked us to stay away for another {wait / 60:.0f} minutes")
            time.sleep(wait)

    def _get(self, url: str, secret: dict[str, str], follow_redirects: bool) -> Reply:
        mirror = self.settings.mirror
        address = f"{mirror.rstrip('/')}/{url.partition('://')[2]}" if mirror else url
        # The library's own errors quote the address, key included.
        try:
            response = self.session.get(
                address, params=secret, timeout=TIMEOUT_SECONDS, stream=True, allow_redirects=follow_redirects
            )
        except requests.RequestException as error:
            raise NoAnswerError(_cause_of(error)) from None
        try:
            with response:
                return Reply(response, self._read_body(response))
        except requests.RequestException as error:
            raise SourceUnavailableError(_cause_of(error)) from None

    def _read_body(self, response: requests.Response) -> bytes:
        deadline, body = time.monotonic() + LONGEST_REPLY_SECONDS, bytearray()
        for chunk in response.iter_content(2**16):
            body += chunk
            if len(body) > self.source.max_reply_bytes:
                raise SourceError(f"the reply is over the limit of {self.source.max_reply_bytes >> 20} MB")
            if time.monotonic() > deadline:
                raise SourceUnavailableError(f"the reply took over {LONGEST_REPLY_SECONDS} seconds")
        return bytes(body)

    def _raise_for_status(self, response: requests.Response) -> None:
        status = response.status_code
        if status == 200:
            return
        if refusal := self.source.refusals.get(status) or REFUSALS.get(status):
            raise SourceError(f"HTTP {status}: {refusal}{'' if self.secret else self._advice_on_refusal()}")
        kind = NotFoundError if status == 404 else ServerError if status >= 500 else BadPageError
        raise kind(f"HTTP {status}: {response.reason}")

    def _advice_on_refusal(self) -> str:
        if self.settings.contact_url:
            return " (it can reach you at RANKINGS_CONTACT_URL)"
        return " (set RANKINGS_CONTACT_URL, so that it knows who is asking)"


def _cause_of(error: requests.RequestException) -> str:
    if isinstance(error, requests.exceptions.ChunkedEncodingError | requests.exceptions.ContentDecodingError):
        return "the reply was cut short"
    if "timed out" in str(error):
        return f"it timed out after {TIMEOUT_SECONDS} seconds"
    return f"it cannot be reached ({type(error).__name__})"
