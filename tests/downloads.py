"""A catalogue whose addresses are on a loopback server."""

import hashlib
import socket
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from levels import SourceError
from levels.library import downloads

CONTENT = b"; 1\n\n#####\n#@$.#\n#####\n\n; 2\n\n######\n#@$ .#\n######\n"


@pytest.fixture(autouse=True)
def _stay_on_this_machine(monkeypatch):
    """Even a test that presses random keys must not reach the real catalogue's server."""
    download = downloads._download

    def guarded(url, on_progress):
        if not url.startswith("http://127.0.0.1:"):
            raise SourceError("tests stay on this machine")
        return download(url, on_progress)

    monkeypatch.setattr(downloads, "_download", guarded)


@pytest.fixture
def served(tmp_path, monkeypatch):
    """Offers `tiny`, `tampered`, `missing` and `offline`. Gives the list of paths requested."""
    requested = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            requested.append(self.path)
            body = CONTENT + b"!" * (self.path == "/tampered")
            self.send_response(404 if self.path == "/missing" else 200)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server, socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        ports = dict.fromkeys(("tiny", "tampered", "missing"), server.server_port)
        ports["offline"] = deaf.getsockname()[1]
        digest = hashlib.sha256(CONTENT).hexdigest()
        rows = (
            f"{name}\t{name.title()} Set\tAnn\t2\t{digest}\thttp://127.0.0.1:{port}/{name}\n"
            for name, port in ports.items()
        )
        (tmp_path / "catalogue.tsv").write_text("header\n" + "".join(rows))
        monkeypatch.setattr(downloads, "CATALOGUE", tmp_path / "catalogue.tsv")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=server.serve_forever, args=(0.005,)).start()
        yield requested
        server.shutdown()
