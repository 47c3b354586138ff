"""Serves an application to this machine only, behind the guard."""

import logging
import mimetypes
import os
import socket
import threading
import webbrowser
from wsgiref.types import WSGIApplication

from werkzeug.serving import WSGIRequestHandler, make_server

from grader.errors import GraderError
from grader.web.guard import Guard

HOST = "127.0.0.1"
ANY_PORT = 0
# Python takes these from Windows' registry, where .js may be plain text, which a browser will not run.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


class _Handler(WSGIRequestHandler):
    timeout = 30  # seconds that a silent connection may hold a thread


class LoopbackServer:
    """Raises GraderError if `port` is taken. With none, it tries `usual_port` and then any."""

    def __init__(self, app: WSGIApplication, port: int | None, usual_port: int = ANY_PORT) -> None:
        for suffix, media_type in _TYPES.items():
            mimetypes.add_type(media_type, suffix)
        with _listen(port, usual_port) as listener:
            port = int(listener.getsockname()[1])
            self._guard = Guard(app, port)
            self._http = make_server(
                HOST, port, self._guard, threaded=True, request_handler=_Handler, fd=listener.fileno()
            )
        self._root = f"http://{HOST}:{port}"
        self.address = f"{self._root}/{self._guard.token}/"
        logging.getLogger("werkzeug").setLevel(logging.CRITICAL)  # its log of requests would hold the token

    def start(self, browser: bool) -> None:
        """Serve in the background until the process ends."""
        threading.Thread(target=self._http.serve_forever, daemon=True).start()
        if browser:
            way_in = self._root + self._guard.ticket()
            threading.Thread(target=webbrowser.open, args=[way_in], daemon=True).start()


def _listen(port: int | None, usual_port: int) -> socket.socket:
    try:
        return socket.create_server((HOST, usual_port if port is None else port))
    except OSError as error:
        if port is None:
            return _listen(ANY_PORT, ANY_PORT)
        cause = os.strerror(error.errno or 0)
        raise GraderError(
            f"Cannot listen on port {port}: {cause}. Leave out --port for a free one."
        ) from error
