"""An adapter's first use from Python, against a mock of the hub on the loopback interface."""

import hashlib
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import danwa
import pytest


class Files(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_GET(self):
        body = (self.server.folder / self.path.rpartition("/")[2]).read_bytes()
        self.send_response(200)
        self.send_header("X-Repo-Commit", "a1" * 20)
        self.send_header("ETag", f'"{hashlib.sha256(body).hexdigest()}"')
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(body)

    do_HEAD = do_GET


@pytest.fixture
def adapter(program, syntax_model, tmp_path, monkeypatch):
    """Its encoder is on the hub, and in no cache."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Files) as hub:
        hub.folder = syntax_model.parent / "encoder"
        threading.Thread(target=hub.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{hub.server_port}")
        monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "trainer's"))
        monkeypatch.setenv("DANWA_CACHE", str(tmp_path / "cache"))
        keys = "encoder.name=acme/tiny", "encoder.adapter_rank=4", "training.epochs=1"
        options = [word for key in keys for word in ("--set", key)]
        program("train", "recipe.toml", "-o", tmp_path / "adapter", *options, cwd=syntax_model.parent)
        monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "user's"))
        yield tmp_path / "adapter"
        hub.shutdown()


def test_progress_hears_of_a_download_and_may_stop_it(adapter, syntax_model):
    def refuse(*_):
        raise KeyError("not now")

    with pytest.raises(KeyError, match="not now"):
        danwa.SyntaxParser(str(adapter), progress=refuse)

    heard = []
    danwa.SyntaxParser(str(adapter), progress=lambda *counts: heard.append(counts))
    size = (syntax_model.parent / "encoder/model.safetensors").stat().st_size
    assert (size, size) in heard
    danwa.SyntaxParser(str(adapter), progress=refuse)
