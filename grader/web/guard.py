"""Lets in only the browser tab of the person who started the server, since the server runs code.

The token is the first part of every path. A cookie would also go to every other server on this machine.
"""

import secrets
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment
from wsgiref.util import shift_path_info

from werkzeug.wrappers import Response

HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self' data:; connect-src 'self'; form-action 'none'; base-uri 'none'; frame-ancestors 'none'",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class Guard:
    def __init__(self, app: WSGIApplication, port: int) -> None:
        self.token = secrets.token_urlsafe(24)
        self._app = app
        self._hosts = {f"{name}:{port}".removesuffix(":80") for name in ("127.0.0.1", "localhost")}
        self._tickets: dict[str, str] = {}

    def ticket(self) -> str:
        """A path that leads in once. Other users can read the command line that opens a browser."""
        path = f"/{secrets.token_urlsafe(24)}"
        self._tickets[path] = f"/{self.token}/"
        return path

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        return (self._turned_away(environ) or self._app)(environ, start_response)

    def _turned_away(self, environ: WSGIEnvironment) -> Response | None:
        host = environ.get("HTTP_HOST", "").lower()
        if host not in self._hosts:  # another site's name, made to point here
            return _refusal("This server answers only to 127.0.0.1 and localhost, on its own port.")
        if environ.get("HTTP_ORIGIN", f"http://{host}") != f"http://{host}":
            return _refusal("This server takes no request from another site.")
        if way_in := self._tickets.pop(environ["PATH_INFO"], ""):
            return Response(status=303, headers=HEADERS | {"Location": way_in})
        given = shift_path_info(environ) or ""
        if not secrets.compare_digest(given.encode(), self.token.encode()):
            return _refusal(
                "Open the address that the command printed. It is new each time the server starts."
            )
        return None


def _refusal(reason: str) -> Response:
    return Response(reason, 403, HEADERS, mimetype="text/plain")
