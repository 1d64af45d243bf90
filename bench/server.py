"""Times `danwa serve` against the command, then checks every reply to 64 clients and the server's memory."""

import argparse
import http.client
import json
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path
from urllib.parse import urlsplit

from gum import read_split

CLIENTS = 64
ROUNDS = 3


@contextmanager
def serving(danwa: Path, *options: str) -> Iterator[str]:
    """Yields the host and port of a server on the loopback interface."""
    with subprocess.Popen([danwa, "serve", "--port", "0", *options], stdout=subprocess.PIPE) as server:
        try:
            assert server.stdout
            yield urlsplit(server.stdout.readline().decode()).netloc
        finally:
            server.terminate()


def connect(address: str) -> closing[http.client.HTTPConnection]:
    return closing(http.client.HTTPConnection(address, timeout=600))


def post(connection: http.client.HTTPConnection, lines: bytes) -> tuple[int, bytes]:
    connection.request("POST", "/v1/parse", lines, {"Content-Type": "application/x-ndjson"})
    reply = connection.getresponse()
    return reply.status, reply.read()


def resident_megabytes(address: str) -> float:
    with connect(address) as connection:
        connection.request("GET", "/metrics")
        rows = [line.split() for line in connection.getresponse().read().decode().splitlines()]
    return next(int(row[1]) for row in rows if row[0] == "process_resident_memory_bytes") / 1e6


def by_command(danwa: Path, model: str, lines: list[bytes]) -> bytes:
    command = [str(danwa), "parse", "--model", model, "--from", "jsonl", "--to", "json"]
    return subprocess.run(command, input=b"".join(lines), stdout=subprocess.PIPE, check=True).stdout


def by_requests(address: str, bodies: list[bytes]) -> bytes:
    def ask(body: bytes) -> bytes:
        with connect(address) as connection:
            return post(connection, body)[1]

    with ThreadPoolExecutor(16) as pool:
        return b"".join(pool.map(ask, bodies))


def compare_throughput(danwa: Path, model: str, lines: list[bytes]) -> None:
    words = sum(len(json.loads(line)["text"].split()) for line in lines)
    best: dict[str, float] = {}
    outputs = set()
    with serving(danwa, "--model", model) as address:
        ways: dict[str, Callable[[], bytes]] = {
            "command": lambda: by_command(danwa, model, lines),
            "one request of JSON Lines": lambda: by_requests(address, [b"".join(lines)]),
            "a request a document": lambda: by_requests(address, lines),
        }
        for name, way in list(ways.items()) * ROUNDS:
            start = time.perf_counter()
            outputs.add(way())
            best[name] = max(best.get(name, 0), words / (time.perf_counter() - start))
    if len(outputs) != 1:
        sys.exit("the server and the command gave different documents")
    print(f"{len(lines)} documents, {words} words, best of {ROUNDS}, the same bytes")
    for name, rate in best.items():
        print(f"{name:26} {rate:8.0f} words/s  {rate / best['command']:5.2f}x")


def hold_under_load(danwa: Path, model: str, lines: list[bytes], seconds: float) -> None:
    expected = by_command(danwa, model, lines).splitlines(keepends=True)
    # A queue shorter than the crowd, so that refusals are part of the run.
    with serving(danwa, "--model", model, "--queue", str(CLIENTS // 2)) as address:
        deadline = time.monotonic() + seconds

        def client(number: int) -> Counter[str]:
            seen: Counter[str] = Counter()
            with connect(address) as connection:
                while time.monotonic() < deadline:
                    index = (number + CLIENTS * seen.total()) % len(lines)
                    status, body = post(connection, lines[index])
                    seen["refused" if status == 429 else "own" if body == expected[index] else "wrong"] += 1
                    time.sleep(0.2 if status == 429 else 0)
            return seen

        with ThreadPoolExecutor(CLIENTS) as pool:
            clients = pool.map(client, range(CLIENTS))
            memory = []
            for _ in range(6):
                time.sleep(seconds / 6)
                memory.append(resident_megabytes(address))
            total = sum(clients, Counter[str]())
    print(
        f"{CLIENTS} clients, {seconds:.0f} s: {total['own']} own trees, {total['refused']} refused with 429"
    )
    print("resident MB at each sixth: " + " ".join(f"{size:.1f}" for size in memory))
    if total["wrong"] or not total["own"]:
        sys.exit(f"{total['wrong']} replies were neither the client's own tree nor a 429")
    if memory[-1] > 1.1 * memory[1]:
        sys.exit("memory grew by more than a tenth after the first third")


def as_lines(texts: list[str]) -> list[bytes]:
    return [json.dumps({"id": str(n), "text": text}).encode() + b"\n" for n, text in enumerate(texts)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--danwa", required=True, type=Path, help="the program")
    parser.add_argument("--corpora", required=True, type=Path, help="the folder that holds gum/")
    parser.add_argument("--model", default="default")
    parser.add_argument("--seconds", type=float, default=60, help="how long the clients keep asking")
    args = parser.parse_args()
    texts = [document["text"] for document in read_split(args.danwa, args.corpora / "gum", "dev")]
    compare_throughput(args.danwa, args.model, as_lines(texts))
    paragraphs = [paragraph for text in texts for paragraph in text.split("\n\n")]
    hold_under_load(args.danwa, args.model, as_lines(paragraphs), args.seconds)


if __name__ == "__main__":
    main()
