"""The installed copy works after a move, for the program and for C++."""

import json
import os
import re
import subprocess

import pytest

TEXT = "We left early because it rained. Nobody minded."
ALONE = {name: value for name, value in os.environ.items() if not name.startswith("DANWA_")}


def run(*command, stdin=""):
    done = subprocess.run(command, input=stdin, capture_output=True, text=True, env=ALONE, cwd="/")
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def prefix(build, tmp_path_factory):
    folder = tmp_path_factory.mktemp("install")
    run("cmake", "--install", build, "--prefix", folder / "first")
    return (folder / "first").rename(folder / "moved here")


def test_the_installation_holds_copies_and_names_no_source_folder(prefix, root, build):
    assert (prefix / "share/doc/danwa/LICENSE").read_bytes() == (root / "LICENSE").read_bytes()
    assert (prefix / "share/danwa/models/default/manifest.json").is_file()
    assert all(path.resolve().is_relative_to(prefix) for path in prefix.rglob("*"))
    (library,) = prefix.rglob("libdanwa.so")
    pointers = [run("readelf", "--dynamic", binary) for binary in (prefix / "bin/danwa", library)]
    pointers += [path.read_text() for path in prefix.rglob("*.cmake")]
    whole_path = re.compile(rf"(?<![\w}}])({re.escape(str(root))}|{re.escape(str(build))})(?!\w)")
    assert not [text for text in pointers if whole_path.search(text)]


def test_the_example_prints_the_leaves_that_the_program_finds(prefix, root, tmp_path):
    run("cmake", "-S", root / "examples", "-B", tmp_path, f"-DCMAKE_PREFIX_PATH={prefix}")
    run("cmake", "--build", tmp_path)
    document = json.loads(run(prefix / "bin/danwa", "parse", "--to", "json", stdin=TEXT))
    edus = [TEXT[edu["start"] : edu["end"]] for edu in document["edus"]]
    relations = [node["relation"] for node in document["rst"] if node["first"] == node["last"]]
    assert " ".join(edus) == TEXT
    assert run(tmp_path / "relations").splitlines() == [
        f"{relation}\t{edu}" for relation, edu in zip(relations, edus, strict=True)
    ]


def test_the_public_headers_need_only_the_standard_library(prefix):
    for header in (prefix / "include/danwa").iterdir():
        for line in header.read_text().splitlines():
            if line.startswith("#include"):
                name = line.split()[1][1:-1]
                assert "." not in name or (prefix / "include" / name).is_file(), f"{header}: {name}"
