"""Starts `danwa serve` on a free loopback port."""

import http.client
import json
import subprocess
from urllib.parse import urlsplit

import pytest


class Server:
    def __init__(self, program, options):
        command = [program, "serve", "--port", "0", *map(str, options)]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        self.url = self.process.stdout.readline().strip()
        assert self.url.startswith("http://127.0.0.1:")
        self.address = urlsplit(self.url).hostname, urlsplit(self.url).port

    def connect(self):
        return http.client.HTTPConnection(*self.address, timeout=120)

    def ask(self, path, body=None, content_type="text/plain", status=200, method=None, **headers):
        """Posts text, bytes or a JSON value, or gets if there is none. The reply has `text` and `json`."""
        if isinstance(body, dict | list):
            body, content_type = json.dumps(body), "application/json"
        if body is not None:
            headers["Content-Type"] = content_type
        connection = self.connect()
        data = body.encode() if isinstance(body, str) else body
        connection.request(method or ("GET" if body is None else "POST"), path, data, headers)
        reply = connection.getresponse()
        reply.text = reply.read().decode()
        connection.close()
        assert reply.status == status, reply.text
        if reply.text and reply.headers["Content-Type"] == "application/json":
            reply.json = json.loads(reply.text)
        return reply

    def metrics(self):
        lines = [line for line in self.ask("/metrics").text.splitlines() if not line.startswith("#")]
        return {name: float(value) for name, value in map(str.split, lines)}


@pytest.fixture(scope="session")
def serve(build):
    servers = []

    def start(*options):
        servers.append(Server(build / "bin/danwa", options))
        return servers[-1]

    yield start
    for each in servers:
        each.process.kill()
        each.process.communicate()


@pytest.fixture(scope="session")
def server(serve):
    return serve()
