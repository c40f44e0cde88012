"""Sends a digest over one channel: split to fit, retried with back-off, and with no secret in any log or error."""

import logging
import os
import re
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import httpx

from predigest.config import Channel
from predigest.delivery.digest import Digest, Line
from predigest.delivery.webhooks import SERVICES, Service, encode
from predigest.reading.text import printable

_APPRISE_BYTES = 3500  # Apprise counts characters, and the services behind it count bytes
_PAUSE_SECONDS, _LONGEST_WAIT = 0.25, 60


class DeliveryError(Exception):
    """The message is safe to print and to store."""

    def __init__(self, message: str, retry_after: float = 0) -> None:
        super().__init__(message)
        self.retry_after = retry_after


def send(
    channel: Channel, digest: Digest, parts_sent: int = 0, on_part: Callable[[int], None] = lambda _: None
) -> None:
    """Sends the parts after the first `parts_sent`, and reports each one that arrives."""
    url, secret = _variable(channel.url_env), _variable(channel.secret_env) if channel.secret_env else ""
    service = SERVICES.get(channel.kind)
    parts = split(digest, (lambda part: service.fits(service.body(part))) if service else _fits_apprise)
    for number, part in enumerate(parts[parts_sent:], parts_sent + 1):
        for delay in (*channel.retry_delays, None):
            try:
                with _without_library_logs():
                    _post(service, part, url, secret, channel.timeout) if service else _notify(part, url)
                break
            except DeliveryError as error:
                if delay is None:
                    raise
                time.sleep(min(max(delay, error.retry_after), _LONGEST_WAIT))
        on_part(number)
        time.sleep(_PAUSE_SECONDS)  # Feishu takes five messages a second


def _variable(name: str) -> str:
    if not (value := os.environ.get(name, "").strip()):
        raise DeliveryError(f"the environment variable {name} is not set")
    return value


def split(digest: Digest, fits: Callable[[Digest], bool]) -> list[Digest]:
    """Parts that each fit, cut between lines. The link goes with the last."""
    groups: list[list[Line]] = [[]]
    for line in digest.lines:
        if groups[-1] and not fits(Digest(f"{digest.title} (99/99)", [*groups[-1], line], digest.link)):
            groups.append([])
        groups[-1].append(line)
    if len(groups) == 1:
        return [digest]
    total = len(groups)
    return [
        Digest(f"{digest.title} ({n}/{total})", lines, digest.link if n == total else None)
        for n, lines in enumerate(groups, 1)
    ]


@contextmanager
def _without_library_logs() -> Iterator[None]:
    """httpx and Apprise log addresses, and a webhook's address is its secret."""
    loggers = {logger: logger.level for logger in map(logging.getLogger, ("httpx", "httpcore", "apprise", "urllib3"))}
    for logger in loggers:
        logger.setLevel(logging.CRITICAL + 1)
    try:
        yield
    finally:
        for logger, level in loggers.items():
            logger.setLevel(level)


def _post(service: Service, part: Digest, url: str, secret: str, timeout: float) -> None:
    signed_body, signed_query = service.sign(secret, time.time()) if service.sign and secret else ({}, {})
    try:
        address = httpx.URL(url).copy_merge_params(signed_query) if signed_query else url
        headers = {"Content-Type": "application/json; charset=utf-8"}
        reply = httpx.post(address, content=encode(service.body(part) | signed_body), headers=headers, timeout=timeout)
    except httpx.TimeoutException:
        raise DeliveryError(f"no answer within {timeout:g} s") from None
    except (httpx.HTTPError, httpx.InvalidURL, ValueError) as error:
        raise DeliveryError(f"the request failed ({type(error).__name__})") from None
    if reply.status_code != 200:
        wait = reply.headers.get("Retry-After", "")
        raise DeliveryError(f"HTTP {reply.status_code}", float(wait) if wait.isdecimal() else 0)
    try:
        answer = reply.json()
        code = next(answer[key] for key in service.code_keys if key in answer)
    except (ValueError, TypeError, StopIteration):
        raise DeliveryError("the reply is not the service's: it has no error code") from None
    if code != 0:
        reason = f"refused with code {code}: {answer.get('msg') or answer.get('errmsg') or ''}"
        for hidden in (url, secret, *re.findall(r"[\w.-]{6,}", url)):
            reason = reason.replace(hidden, "***") if hidden else reason
        raise DeliveryError(printable(reason)[:200])


def _as_text(part: Digest) -> str:
    return "\n".join([line.text for line in part.lines] + ([" ".join(part.link)] if part.link else []))


def _fits_apprise(part: Digest) -> bool:
    return len((part.title + _as_text(part)).encode()) <= _APPRISE_BYTES


def _notify(part: Digest, url: str) -> None:
    import apprise

    notifier = apprise.Apprise()
    if not notifier.add(url):
        raise DeliveryError("Apprise does not understand the address")
    if not notifier.notify(title=part.title, body=_as_text(part), body_format=apprise.NotifyFormat.TEXT):
        raise DeliveryError("Apprise could not send it")
