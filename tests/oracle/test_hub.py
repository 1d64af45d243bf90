"""Downloads from a mock of the hub on the loopback interface, into a cache shared with huggingface_hub."""

import hashlib
import os
import random
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import huggingface_hub
import pytest

COMMIT, LATER = "a1" * 20, "b2" * 20
CONFIG = b'{"model_type": "bert"}'
WEIGHTS = random.Random(0).randbytes(300_000)
SHA256 = hashlib.sha256(WEIGHTS).hexdigest()


class Handler(BaseHTTPRequestHandler):
    """Small files are behind a redirect within the hub; large ones behind one to a store."""

    def log_message(self, *_):
        pass

    def reply(self, status, headers=None, body=b"", sent=None):
        self.send_response(status)
        for name, value in ({"Content-Length": len(body)} | (headers or {})).items():
            self.send_header(name, str(value))
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(body[:sent])

    def do_GET(self):
        hub = self.server.hub
        hub.log.append((self.server is hub.store, self.command, self.path, dict(self.headers)))
        if self.server is hub.store:
            start = int(self.headers.get("Range", "bytes=0-")[6:-1]) if hub.ranges else 0
            headers = {"Content-Range": f"bytes {start}-{len(WEIGHTS) - 1}/{len(WEIGHTS)}"} if start else {}
            sent = None if hub.cut_at is None else max(0, hub.cut_at - start)
            return self.reply(206 if start else 200, headers, hub.weights[start:], sent)
        if hub.status:
            return self.reply(hub.status)
        revision, _, file = self.path.removeprefix("/acme/tiny/resolve/").partition("/")
        headers = {"X-Repo-Commit": hub.main if revision == "main" else revision}
        if self.path.startswith("/small/"):
            etag = hashlib.sha1(b"blob %d\0" % len(CONFIG) + CONFIG).hexdigest()
            return self.reply(200, {"X-Repo-Commit": self.path[7:], "ETag": f'W/"{etag}"'}, CONFIG)
        if file == "config.json":
            return self.reply(307, {"Location": f"/small/{headers['X-Repo-Commit']}"})
        if file == "model.safetensors":
            linked = {"X-Linked-Etag": f'"{hub.etag}"', "X-Linked-Size": len(WEIGHTS)}
            return self.reply(302, headers | linked | {"Location": f"{address(hub.store)}/blob"})
        return self.reply(404)

    do_HEAD = do_GET


def address(server):
    return f"http://127.0.0.1:{server.server_port}"


class Hub:
    main, etag, weights, ranges, cut_at, status = COMMIT, SHA256, WEIGHTS, True, None, None

    def __init__(self, program, home):
        self.program, self.home, self.log = program, home, []
        self.front, self.store = (ThreadingHTTPServer(("127.0.0.1", 0), Handler) for _ in range(2))
        for server in self.front, self.store:
            server.hub = self
            threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()

    def run(self, file="model.safetensors", *rest, name="acme/tiny", revision="main", fails=False, **env):
        env = {"HF_ENDPOINT": address(self.front) + "/", "HF_HOME": str(self.home)} | env
        command = [self.program, name, revision, file, *rest]
        done = subprocess.run(command, env=env, capture_output=True, text=True, timeout=60, check=False)
        assert done.returncode == fails, done.stderr
        return done.stderr if fails else done.stdout.split()

    def their_file(self, file, **options):
        options |= {"cache_dir": self.home / "hub", "endpoint": address(self.front), "token": False}
        return huggingface_hub.hf_hub_download("acme/tiny", file, **options)

    def ranges_asked(self):
        return [headers.get("Range") for at_store, _, _, headers in self.log if at_store]


@pytest.fixture
def hub(build, tmp_path):
    mock = Hub(build / "bin/hub_probe", tmp_path / "home")
    yield mock
    for server in mock.front, mock.store:
        server.shutdown()
        server.server_close()


def test_their_client_reads_our_cache(hub):
    path, progress = hub.run("model.safetensors", SHA256)
    assert Path(path).read_bytes() == WEIGHTS
    assert os.readlink(path) == f"../../blobs/{SHA256}"
    assert progress == "300000/300000"
    assert hub.their_file("model.safetensors", local_files_only=True) == path
    assert not huggingface_hub.scan_cache_dir(hub.home / "hub").warnings


def test_we_read_their_cache(hub):
    path = hub.their_file("config.json")
    hub.log.clear()
    assert hub.run("config.json", HF_HUB_OFFLINE="true") == [path]
    assert hub.run("config.json", TRANSFORMERS_OFFLINE="1") == [path]
    assert hub.run("config.json", revision=COMMIT) == [path]
    assert hub.run("config.json", revision=COMMIT, HF_HOME="/nowhere", HF_HUB_CACHE=hub.home / "hub") == [
        path
    ]
    assert hub.log == []


def test_a_branch_moves_and_a_commit_stays(hub):
    assert hub.run("-") == [COMMIT]
    hub.main = LATER
    assert hub.run("-") == [LATER]
    assert hub.run("-", revision=COMMIT) == [COMMIT]
    hub.status = 503
    assert hub.run("-") == [LATER]
    assert "cannot be reached" in hub.run(fails=True)


def test_the_token_goes_to_the_hub_only(hub):
    hub.run(HF_TOKEN="made-up")
    assert {(at_store, headers.get("Authorization")) for at_store, _, _, headers in hub.log} == {
        (False, "Bearer made-up"),
        (True, None),
    }


def test_the_token_can_be_held_back(hub):
    hub.run(HF_TOKEN="made-up", HF_HUB_DISABLE_IMPLICIT_TOKEN="1")
    assert {headers.get("Authorization") for *_, headers in hub.log} == {None}


@pytest.mark.parametrize("ranges", [True, False])
def test_a_cut_off_download_leaves_no_file_and_resumes(hub, ranges):
    hub.cut_at, hub.ranges = 100_000, ranges
    assert "run again to resume" in hub.run(fails=True)
    assert not list(hub.home.rglob("model.safetensors")) and not list(hub.home.rglob(SHA256))
    hub.cut_at = None
    hub.log.clear()
    assert Path(hub.run()[0]).read_bytes() == WEIGHTS
    assert not ranges or hub.ranges_asked() == ["bytes=100000-"]


def test_a_spoilt_part_is_fetched_again(hub):
    part = hub.home / f"hub/models--acme--tiny/blobs/{SHA256}.incomplete"
    part.parent.mkdir(parents=True)
    part.write_bytes(b"spoilt")
    assert Path(hub.run()[0]).read_bytes() == WEIGHTS
    assert hub.ranges_asked() == ["bytes=6-", None]


def test_wrong_contents_are_never_kept(hub):
    hub.weights = WEIGHTS[::-1]
    assert "does not have the hash" in hub.run(fails=True)
    assert "it is not in" in hub.run(fails=True, HF_HUB_OFFLINE="1")


def test_the_expected_hash_is_checked_and_a_damaged_cache_mended(hub):
    assert f"its SHA-256 is {SHA256}, not {'0' * 64}" in hub.run("model.safetensors", "0" * 64, fails=True)
    path = Path(hub.run()[0])
    path.write_bytes(WEIGHTS[::-1])
    assert hub.run("model.safetensors", SHA256, fails=True, HF_HUB_OFFLINE="1").startswith("model: ")
    hub.run("model.safetensors", SHA256, revision=COMMIT)
    assert path.read_bytes() == WEIGHTS


def test_processes_at_once_download_once(hub):
    with ThreadPoolExecutor(4) as pool:
        assert {Path(lines[0]).read_bytes() for lines in pool.map(lambda _: hub.run(), range(4))} == {WEIGHTS}
    assert hub.ranges_asked() == [None]


def test_a_local_folder_needs_no_hub(hub, tmp_path):
    (tmp_path / "model.safetensors").write_bytes(WEIGHTS)
    assert hub.run("model.safetensors", SHA256, name=tmp_path) == [str(tmp_path / "model.safetensors")]
    assert "its SHA-256" in hub.run("model.safetensors", "0" * 64, name=tmp_path, fails=True)
    assert "config.json: no such file" in hub.run("config.json", name=tmp_path, fails=True)
    assert hub.log == []


def test_bad_names_are_refused(hub):
    assert "no such folder" in hub.run(name="./missing", fails=True)
    assert "is no revision" in hub.run(revision="../main", fails=True)
    assert "is no file" in hub.run("../config.json", fails=True)
    assert hub.log == []
    assert hub.run("other.bin", fails=True).startswith("model: acme/tiny/other.bin: ")
    hub.etag = "../elsewhere"
    assert "check HF_ENDPOINT" in hub.run(fails=True)
