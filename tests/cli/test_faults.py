"""A run that is killed, or that runs out of space, leaves only whole files, and a rerun finishes it."""

import json
import random
import resource
import signal
import subprocess
import time

import pytest


@pytest.fixture
def inputs(root, tmp_path):
    text = (root / "examples/ferry.txt").read_text()
    (tmp_path / "in").mkdir()
    for number in range(12):
        (tmp_path / f"in/{number}.txt").write_text(f"Part {number}.\n\n{text}")
    (tmp_path / "in/lines.jsonl").write_text(
        "".join(json.dumps({"text": f"{n}. {text}"}) + "\n" for n in range(12))
    )
    return tmp_path / "in"


def contents(folder, pattern="*"):
    return {file.name: file.read_bytes() for file in folder.glob(pattern)}


def test_parse_is_killed_at_random_moments(danwa, build, inputs, tmp_path):
    start = time.monotonic()
    danwa("parse", inputs, "--to", "json", "-o", tmp_path / "whole")
    duration, whole = time.monotonic() - start, contents(tmp_path / "whole")
    arguments = ["parse", inputs, "--to", "json", "-o", tmp_path / "out", "--resume"]
    for _ in range(6):
        with subprocess.Popen([build / "bin/danwa", *arguments]) as process:
            time.sleep(random.uniform(0.1, 0.5) * duration)
            process.kill()
        assert contents(tmp_path / "out", "[!.]*").items() <= whole.items()
    danwa(*arguments)
    assert contents(tmp_path / "out", "[!.]*") == whole


def test_a_killed_run_leaves_nothing_of_an_unfinished_file(build, tmp_path):
    command = [build / "bin/danwa", "parse", "--from", "jsonl", "-o", tmp_path / "out.jsonl"]
    with subprocess.Popen(command, stdin=subprocess.PIPE) as process:
        # More than a pipe holds, so the run is under way.
        process.stdin.write((json.dumps({"text": "It rained.", "pad": "x" * 9999}) + "\n").encode() * 99)
        process.stdin.flush()
        process.kill()
    assert contents(tmp_path) == {}


def without_space():
    def limit():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (9000, 9000))

    return {"preexec_fn": limit, "restore_signals": False, "status": 1}


@pytest.mark.parametrize(
    ("first", "goes_on"),
    [
        (["parse", "--threads", 1], True),
        (["segment"], False),
        (["parse", "--top-k", 2], False),
        (["parse", "--encoding", "latin1"], False),
    ],
)
def test_only_the_same_verb_and_options_go_on_with_a_half_written_file(
    danwa, inputs, tmp_path, first, goes_on
):
    arguments = [inputs / "lines.jsonl", "-o", tmp_path / "out.jsonl", "--resume"]
    danwa(*first, *arguments, **without_space())
    part = tmp_path / ".out.jsonl.part"
    part.write_bytes(part.read_bytes().replace(b"lines-1", b"first-1", 1))
    danwa("parse", *arguments)
    ids = [json.loads(line)["id"] for line in (tmp_path / "out.jsonl").read_text().splitlines()]
    assert ids == ["first-1" if goes_on else "lines-1", *(f"lines-{n}" for n in range(2, 13))]


def test_without_space_the_old_output_stays(danwa, inputs, tmp_path):
    (tmp_path / "out").mkdir()
    (tmp_path / "out/lines.json").write_text("old")
    assert (
        "lines.json: cannot write"
        in danwa("parse", inputs / "lines.jsonl", "-o", tmp_path / "out/lines.json", **without_space()).stderr
    )
    assert contents(tmp_path / "out") == {"lines.json": b"old"}
