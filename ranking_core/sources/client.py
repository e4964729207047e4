"""The one HTTP client. It says who it is, obeys robots.txt, keeps a pace per host, and stops on a refusal."""

import logging
import time
from importlib.metadata import version
from typing import Any, Protocol, Self
from urllib.parse import urljoin, urlsplit

import requests
from protego import Protego
from requests.adapters import HTTPAdapter
from urllib3.exceptions import InvalidHeader, MaxRetryError
from urllib3.util import Retry

from ranking_core.errors import SourceError, SourceUnavailableError
from ranking_core.settings import Settings
from ranking_core.sources.feed import Source

PRODUCT = "power-rankings"
TIMEOUT_SECONDS = 30
"""To connect, and between two pieces of a reply."""
LONGEST_REPLY_SECONDS = 600
RETRIES = 3
LONGEST_WAIT_SECONDS = 120
"""A host that asks us to stay away for longer is left alone until then, and its task fails meanwhile."""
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


class Ledger(Protocol):
    """What all tasks share about a host, on whichever machine they run."""

    def take_turn(self, host: str, pause_seconds: float, longest_wait_seconds: float) -> float:
        """Seconds until the host may be called. The turn is booked unless that is too long to wait."""

    def hold(self, host: str, seconds: float) -> None: ...

    def recent_robots(self, host: str) -> str | None: ...

    def save_robots(self, host: str, robots_txt: str) -> None: ...


class _Retry(Retry):
    def increment(self, *args: Any, **kwargs: Any) -> Self:
        response = kwargs.get("response")
        if response is not None and _retry_after(response.headers) > LONGEST_WAIT_SECONDS:
            raise MaxRetryError(kwargs["_pool"], None)
        return super().increment(*args, **kwargs)


def _retry_after(headers: Any) -> float:
    try:
        return Retry().parse_retry_after(headers.get("Retry-After", "0"))
    except InvalidHeader:
        return BLOCK_SECONDS


class Client:
    """Fetches one source's pages. With a mirror, `https://HOST/PATH` is `MIRROR/HOST/PATH`, unpaced."""

    def __init__(self, source: Source, ledger: Ledger, settings: Settings) -> None:
        mirror, api_key = settings.mirror, settings.odds_api_key
        self.source, self.ledger, self.mirror = source, ledger, mirror
        self.secret = {source.key_parameter: api_key} if source.key_parameter and api_key else {}
        self.robots: dict[str, Protego] = {}
        retry = _Retry(
            total=RETRIES,
            status_forcelist=(500, 502, 503, 504),
            backoff_factor=0 if mirror else 2 * source.pause_seconds,
            raise_on_status=False,
        )
        self.session = requests.Session()
        self.session.headers["User-Agent"] = f"{PRODUCT}/{version(PRODUCT)} (+{settings.contact_url})"
        self.session.trust_env = not mirror
        for scheme in ("http://", "https://"):
            self.session.mount(scheme, HTTPAdapter(max_retries=retry))
        # urllib3 logs whole addresses, and one of them holds the API key.
        logging.getLogger("urllib3").setLevel(logging.CRITICAL)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_exception: object) -> None:
        self.session.close()

    def fetch(self, url: str) -> bytes:
        host = urlsplit(url).netloc
        robots = self._robots_of(host, urljoin(url, "/robots.txt"))
        if not robots.can_fetch(url, PRODUCT):
            raise SourceError("its robots.txt forbids this page")
        self._wait_turn(host, max(self.source.pause_seconds, robots.crawl_delay(PRODUCT) or 0))
        # A redirect could lead to a host that we must not call, so it counts as a change of shape.
        response, body = self._get(url, self.secret, follow_redirects=False)
        self._raise_for_status(host, response)
        for key in self.secret.values():
            body = body.replace(key.encode(), b"***")
        return body

    def _robots_of(self, host: str, url: str) -> Protego:
        if host not in self.robots:
            text = None if self.mirror else self.ledger.recent_robots(host)
            if text is None:
                self._wait_turn(host, self.source.pause_seconds)
                response, body = self._get(url, {}, follow_redirects=not self.mirror)
                if response.status_code == 429 or response.status_code >= 500:
                    self._raise_for_status(host, response)
                # By RFC 9309, a robots.txt that is missing or withheld forbids nothing.
                text = body.decode(errors="replace").replace("\0", "") if response.status_code == 200 else ""
                if not self.mirror:
                    self.ledger.save_robots(host, text)
            self.robots[host] = Protego.parse(text)
        return self.robots[host]

    def _wait_turn(self, host: str, pause_seconds: float) -> None:
        if self.mirror:
            return
        wait = self.ledger.take_turn(host, pause_seconds, LONGEST_WAIT_SECONDS)
        if wait > LONGEST_WAIT_SECONDS:
            raise SourceUnavailableError(f"it asked us to stay away for another {wait / 60:.0f} minutes")
        time.sleep(wait)

    def _get(
        self, url: str, secret: dict[str, str], follow_redirects: bool
    ) -> tuple[requests.Response, bytes]:
        address = f"{self.mirror.rstrip('/')}/{url.partition('://')[2]}" if self.mirror else url
        deadline, body = time.monotonic() + LONGEST_REPLY_SECONDS, bytearray()
        try:
            with self.session.get(
                address, params=secret, timeout=TIMEOUT_SECONDS, stream=True, allow_redirects=follow_redirects
            ) as response:
                for chunk in response.iter_content(2**16):
                    body += chunk
                    if len(body) > self.source.max_reply_bytes:
                        raise SourceError(
                            f"the reply is over the limit of {self.source.max_reply_bytes >> 20} MB"
                        )
                    if time.monotonic() > deadline:
                        raise SourceUnavailableError(f"the reply took over {LONGEST_REPLY_SECONDS} seconds")
        except requests.RequestException as error:
            # The original quotes the address, key included.
            raise SourceUnavailableError(_cause_of(error)) from None
        return response, bytes(body)

    def _raise_for_status(self, host: str, response: requests.Response) -> None:
        status = response.status_code
        if status == 200:
            return
        stay_away = _retry_after(response.headers) or (BLOCK_SECONDS if status == 429 else 0)
        if stay_away and not self.mirror:
            self.ledger.hold(host, stay_away)
        if refusal := self.source.refusals.get(status) or REFUSALS.get(status):
            raise SourceError(f"HTTP {status}: {refusal}")
        kind = NotFoundError if status == 404 else ServerError if status >= 500 else BadPageError
        raise kind(f"HTTP {status}: {response.reason}")


def _cause_of(error: requests.RequestException) -> str:
    if isinstance(error, requests.exceptions.ChunkedEncodingError | requests.exceptions.ContentDecodingError):
        return "the reply was cut short"
    if "timed out" in str(error):
        return f"it timed out after {TIMEOUT_SECONDS} seconds"
    return f"it cannot be reached ({type(error).__name__})"
