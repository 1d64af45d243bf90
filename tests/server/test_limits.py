"""What the server refuses, and how it ends."""

import gzip
import json
import signal
import socket
import time
from concurrent.futures import ThreadPoolExecutor

import pytest


def wait_until(condition):
    for _ in range(3000):
        if condition():
            return
        time.sleep(0.01)
    pytest.fail("the server never got there")


def hold_a_place(server, taken):
    """Sends a request for "Hello" without its last letter."""
    connection = server.connect()
    connection.request("POST", "/v1/parse", b"Hell", {"Content-Length": "5"})
    wait_until(lambda: server.metrics()["danwa_queue_requests"] == taken)
    return connection


@pytest.fixture(scope="module")
def small(serve):
    return serve("--threads", 1, "--queue", 1, "--max-body", 1000, "--allow-host", "Trees.example")


@pytest.mark.parametrize("host", ["localhost:1", "LOCALHOST", "127.0.0.1", "[::1]:80", "trees.example:443"])
def test_own_hosts_and_origins(small, host):
    assert small.ask("/v1/parse", "Hi", Host=host, Origin=f"http://{host}").json["text"] == "Hi"


@pytest.mark.parametrize("host", ["other.example", "localhost.other.example", "127.0.0.1.other.example", ""])
def test_other_hosts(small, host):
    assert "Host" in small.ask("/", Host=host, status=403).text
    assert "Host" in small.ask("/v1/parse", "Hi", Host=host, status=403).text


@pytest.mark.parametrize("origin", ["http://other.example", "null", "http://127.0.0.1:1"])
def test_other_origins(small, origin):
    assert "Origin" in small.ask("/v1/parse", "Hi", Origin=origin, status=403).text


@pytest.mark.parametrize(
    ("method", "header", "status"),
    [
        ("POST", "Origin: http://other.example", 403),
        ("POST", "Content-Type: multipart/form-data; boundary=a", 415),
        ("PUT", "Accept: */*", 405),
    ],
)
def test_a_refused_body_is_not_taken_for_a_request(small, method, header, status):
    body = "GET /health HTTP/1.1\r\nHost: localhost\r\n\r\n"
    head = (
        f"{method} /v1/parse HTTP/1.1\r\nHost: localhost\r\n{header}\r\nContent-Length: {len(body)}\r\n\r\n"
    )
    with socket.create_connection(small.address) as connection:
        connection.sendall((head + body).encode())
        replies = connection.makefile("rb").read()
    assert replies.startswith(b"HTTP/1.1 %d" % status) and replies.count(b"HTTP/1.1 ") == 1


def test_paths_and_methods(small):
    assert small.ask("/v1/parse", status=405).headers["Allow"] == "POST"
    assert small.ask("/health", "Hi", status=405).headers["Allow"] == "GET"
    assert small.ask("/health", method="HEAD").text == ""
    small.ask("/../CMakeLists.txt", status=404)
    small.ask("/" + "a" * 8000, "Hi", status=404)
    assert "too long" in small.ask("/" + "a" * 9000, status=414).json["error"]
    plain = small.ask("/health", Range="bytes=900-999", **{"Accept-Encoding": "br"})
    assert plain.json["status"] == "ok"


def test_the_body_limit_holds_however_it_is_sent(small):
    assert len(small.ask("/v1/segment", "a" * 1000).json["text"]) == 1000
    for body, headers in [
        (b"a" * 1001, {}),
        (b"a" * 20_000_000, {}),
        (iter([b"a" * 600] * 2), {}),
        (gzip.compress(b"a" * 100_000), {"Content-Encoding": "gzip"}),
        (b"a", {"Content-Length": str(1 << 40)}),
    ]:
        assert "--max-body" in small.ask("/v1/parse", body, status=413, **headers).json["error"]


def test_a_full_queue_says_429_and_recovers(small):
    held = [hold_a_place(small, 1), hold_a_place(small, 2)]
    assert small.ask("/v1/parse", "Hi", status=429).headers["Retry-After"] == "1"
    assert small.ask("/health").json["status"] == "ok"
    held[0].send(b"o")
    assert json.load(held[0].getresponse())["text"] == "Hello"
    held[1].close()
    wait_until(lambda: small.metrics()["danwa_queue_requests"] == 0)
    small.ask("/v1/parse", "Hi")


def test_each_client_gets_its_own_reply_and_is_counted(serve):
    server = serve()
    texts = [f"Bus {n} came, so we left." for n in range(64)]
    with ThreadPoolExecutor(64) as pool:
        assert list(pool.map(lambda text: server.ask("/v1/parse", text).json["text"], texts)) == texts
    server.ask("/made-up", status=404)
    metrics = server.metrics()
    assert metrics['danwa_requests_total{path="/v1/parse",status="200"}'] == 64
    assert metrics['danwa_documents_total{path="/v1/parse"}'] == 64
    assert metrics['danwa_request_seconds_bucket{path="/v1/parse",le="300"}'] == 64
    assert metrics['danwa_requests_total{path="other",status="404"}'] == 1


def test_a_port_in_use_is_an_error(small, danwa):
    assert "choose another --port" in danwa("serve", "--port", small.address[1], status=1).stderr


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_lets_taken_requests_finish(serve, stop):
    server = serve()
    held = hold_a_place(server, 1)
    server.process.send_signal(stop)

    def is_closed():
        with socket.socket() as probe:
            return probe.connect_ex(server.address) != 0

    wait_until(is_closed)
    held.send(b"o")
    assert json.load(held.getresponse())["text"] == "Hello"
    assert server.process.wait(30) == 0


def test_a_signal_right_at_the_start(serve):
    server = serve()
    server.process.terminate()
    assert server.process.wait(30) == 0
