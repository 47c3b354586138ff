"""Talks to the OpenAI-compatible chat server that the GRADE_JUDGE_ variables name.

Every failure is a NoJudge, whose message students may read, so it never holds the key or the address.
"""

import json
import os
import time
from contextlib import suppress
from email.utils import parsedate_to_datetime
from http import HTTPStatus
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.parse import parse_qsl, urlsplit
from urllib.request import Request, urlopen

import msgspec

from grader.prose.criteria import NoJudge

MALFORMED = "The judge's reply was malformed."
_ENDPOINT = "/chat/completions"
_MAX_REPLY_BYTES = 1_000_000
_MAX_REASON_CHARACTERS = 300
_MAX_RETRIES = 3
_DEFAULT_TIMEOUT = 60
_MAX_TIMEOUT = 3600
_REPEATABLE = {"temperature": 0, "seed": 0}  # wished for, but reasoning models refuse them


class _Refused(Exception):
    """An HTTP error, with what the server said about it."""

    def __init__(self, error: HTTPError) -> None:
        self.status = error.code
        self.retry_after = _seconds(error.headers.get("Retry-After", ""))
        self.body = b""
        with error, suppress(OSError, HTTPException):
            self.body = error.read(_MAX_REPLY_BYTES)


class ChatServer:
    def __init__(self, address: str) -> None:
        self.address = _endpoint(address)
        self.model = os.environ.get("GRADE_JUDGE_MODEL", "")
        if not self.model:
            raise NoJudge("GRADE_JUDGE_URL is set, so GRADE_JUDGE_MODEL must name a model there.")
        self.key = os.environ.get("GRADE_JUDGE_KEY", "").strip()
        self.timeout = _timeout()
        self.refused_settings: set[str] = set()

    def ask(self, instructions: str, task: str, schema: dict[str, Any]) -> str:
        """The model's reply, without the reasoning that some put before it."""
        body = {
            "model": self.model,
            "messages": [{"role": "system", "content": instructions}, {"role": "user", "content": task}],
            "response_format": {
                "type": "json_schema",
                "json_schema": {"name": "verdict", "strict": True, "schema": schema},
            },
        }
        try:
            reply = msgspec.json.decode(self._post_until_accepted(body))
            content: str = reply["choices"][0]["message"]["content"]
            # Only the closing tag is sought: some chat templates write the opening one themselves.
            return content.rpartition("</think>")[-1]
        except (msgspec.DecodeError, ValueError, LookupError, TypeError, AttributeError) as error:
            raise NoJudge(MALFORMED) from error

    def _post_until_accepted(self, body: dict[str, Any]) -> bytes:
        """Try again without a setting that the server names in refusing, or after the wait it asks for."""
        retries = 0
        while True:
            settings = {name: _REPEATABLE[name] for name in _REPEATABLE if name not in self.refused_settings}
            try:
                return self._post(body | settings)
            except _Refused as refusal:
                named = {name for name in settings if name.encode() in refusal.body}
                wait = refusal.retry_after
                if named and refusal.status in (HTTPStatus.BAD_REQUEST, HTTPStatus.UNPROCESSABLE_ENTITY):
                    self.refused_settings.update(named)
                elif wait is not None and wait <= self.timeout and retries < _MAX_RETRIES:
                    retries += 1
                    time.sleep(wait)
                else:
                    raise NoJudge(self._describe(refusal)) from refusal

    def _post(self, body: dict[str, Any]) -> bytes:
        try:
            request = Request(self.address, json.dumps(body).encode(), {"Content-Type": "application/json"})
            if self.key:
                request.add_unredirected_header("Authorization", f"Bearer {self.key}")
            with urlopen(request, timeout=self.timeout) as response:
                reply: bytes = response.read(_MAX_REPLY_BYTES)
                return reply
        except HTTPError as error:
            raise _Refused(error) from error
        except (OSError, HTTPException, ValueError) as error:
            # The error's own words are left out, since they could hold the key.
            if isinstance(getattr(error, "reason", error), TimeoutError):
                raise NoJudge(f"The judge did not reply within {self.timeout:g} s.") from error
            raise NoJudge("The judge at GRADE_JUDGE_URL cannot be reached.") from error

    def _describe(self, refusal: _Refused) -> str:
        if refusal.status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN):
            # Servers quote part of a wrong key, which no search for the whole of it would hide.
            return f"The judge refused access (HTTP {refusal.status}). Check GRADE_JUDGE_KEY."
        cause = "refused the request"
        if refusal.status == HTTPStatus.TOO_MANY_REQUESTS:
            cause = "is limiting the rate of requests"
        message = f"The judge at GRADE_JUDGE_URL {cause} (HTTP {refusal.status})."
        if refusal.retry_after:
            message += f" It asks for a wait of {refusal.retry_after:.0f} s."
        if reason := self._without_secrets(_reason(refusal.body)):
            message += f" It says: {reason[:_MAX_REASON_CHARACTERS]}"
        return message

    def _without_secrets(self, text: str) -> str:
        """Some services take their key in the address's query."""
        query = urlsplit(self.address).query
        secrets = [self.key, query, *(value for _, value in parse_qsl(query))]
        for secret in filter(None, secrets):
            text = text.replace(secret, "…")
        return text


class _ErrorDetail(msgspec.Struct):
    message: str = ""


class _ErrorReply(_ErrorDetail):
    error: str | _ErrorDetail = ""


def _reason(body: bytes) -> str:
    """The explanation in an error reply, on one line, or nothing."""
    try:
        reply = msgspec.json.decode(body, type=_ErrorReply)
    except (msgspec.DecodeError, ValueError):
        return ""
    reason = reply.error if isinstance(reply.error, str) else reply.error.message
    return " ".join((reason or reply.message).split())


def _seconds(retry_after: str) -> float | None:
    """The wait in a Retry-After header, which holds seconds or a date."""
    with suppress(ValueError):
        return max(0.0, float(retry_after))
    with suppress(ValueError, OverflowError):
        return max(0.0, parsedate_to_datetime(retry_after).timestamp() - time.time())
    return None


def _endpoint(address: str) -> str:
    try:
        parts = urlsplit(address)
    except ValueError as error:
        raise NoJudge("GRADE_JUDGE_URL is not a web address.") from error
    if parts.scheme not in ("http", "https"):
        raise NoJudge("GRADE_JUDGE_URL must start with http:// or https://.")
    path = parts.path.rstrip("/").removesuffix(_ENDPOINT) + _ENDPOINT
    return parts._replace(path=path).geturl()


def _timeout() -> float:
    with suppress(ValueError):
        seconds = float(os.environ.get("GRADE_JUDGE_TIMEOUT") or _DEFAULT_TIMEOUT)
        if 0 < seconds <= _MAX_TIMEOUT:
            return seconds
    raise NoJudge(f"GRADE_JUDGE_TIMEOUT must be a number of seconds, up to {_MAX_TIMEOUT}.")
