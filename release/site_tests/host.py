"""A static host on loopback that sends no special headers, and serves the site under a path."""

import gzip
import threading
from contextlib import suppress
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from mimetypes import guess_type
from pathlib import Path

PREFIX = "/some/where/"
_compressed = cache(lambda path: gzip.compress(path.read_bytes(), 6))


class Host:
    """Set `folder` to publish another version. With `compressing`, it gzips text as GitHub Pages does."""

    def __init__(self, folder, compressing=False):
        self.folder, self.compressing = Path(folder), compressing
        self.sent = []  # The name and size of each file.
        self.unreachable = lambda name: False  # The files for which it drops the connection.
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Request)
        self._server.host = self
        self.url = f"http://127.0.0.1:{self._server.server_port}{PREFIX}"
        threading.Thread(target=self._server.serve_forever, daemon=True).start()

    def stop(self):
        self._server.shutdown()
        self._server.server_close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()


class _Request(BaseHTTPRequestHandler):
    def do_GET(self):
        host, name = self.server.host, self.path.partition("?")[0].removeprefix(PREFIX) or "index.html"
        path = host.folder / name
        if host.unreachable(name):
            return
        if name.startswith("/") or ".." in name or not path.is_file():
            self.send_error(404)
            return
        kind = guess_type(name)[0] or "application/octet-stream"
        is_compressed = host.compressing and path.suffix not in (".pack", ".bin", ".png")
        content = _compressed(path) if is_compressed else path.read_bytes()
        self.send_response(200)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(content)))
        if is_compressed:
            self.send_header("Content-Encoding", "gzip")
        self.end_headers()
        host.sent.append((name, len(content)))
        with suppress(ConnectionError):  # The tab was closed.
            self.wfile.write(content)

    def log_message(self, *_):
        pass
