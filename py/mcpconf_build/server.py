"""A static host on loopback, for `--serve`, the browser tests and the benchmark."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread


def loopback_server(
    folder: Path, port: int, handler: type[SimpleHTTPRequestHandler] = SimpleHTTPRequestHandler
) -> ThreadingHTTPServer:
    return ThreadingHTTPServer(("127.0.0.1", port), partial(handler, directory=str(folder)))


@contextmanager
def hosting(folder: Path) -> Iterator[tuple[str, list[str]]]:
    """Serve `folder` in the background. Gives its address and the list of requests received."""
    requests: list[str] = []

    class Recorder(SimpleHTTPRequestHandler):
        def log_message(self, format: str, *args: object) -> None:
            requests.append(self.requestline)

    with loopback_server(folder, 0, Recorder) as server:
        Thread(target=server.serve_forever).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}", requests
        finally:
            server.shutdown()
