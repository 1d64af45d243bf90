"""Fixtures for the tests that drive the built programs."""

import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def build():
    return Path(os.environ.get("DANWA_BUILD", ROOT / "build/release")).resolve()


@pytest.fixture(scope="session")
def danwa(build):
    """Runs the program and checks its exit status. Output is text, with line ends untouched."""

    def run(*args, stdin=b"", status=0, **options):
        data = stdin.encode() if isinstance(stdin, str) else stdin
        command = [build / "bin/danwa", *map(str, args)]
        done = subprocess.run(command, input=data, capture_output=True, timeout=600, **options)
        done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode(errors="replace")
        assert done.returncode == status, done.stderr
        return done

    return run


@pytest.fixture(scope="session")
def corpora():
    """The folder of unpacked corpora; tests that need it are skipped without one."""
    if "DANWA_CORPORA" not in os.environ:
        pytest.skip("DANWA_CORPORA names no folder of corpora")
    return Path(os.environ["DANWA_CORPORA"])


@pytest.fixture(scope="session")
def syntax_model(danwa, tmp_path_factory):
    """The folder of a tiny model that knows the sentences of tiny_training.py; beside it, what made it."""
    import tiny_training  # Other tests need no NumPy.

    folder = tmp_path_factory.mktemp("syntax")
    tiny_training.write_encoder(folder / "encoder")
    tiny_training.write_dependencies(folder / "dependencies")
    (folder / "recipe.toml").write_text(tiny_training.SYNTAX_RECIPE)
    danwa("train", "recipe.toml", "--threads", 1, cwd=folder)
    return folder / "syntax"


@pytest.fixture(scope="session")
def reader_model(danwa, syntax_model):
    """The folder of a tiny reader, beside the syntax model whose graphs it was trained on."""
    import tiny_training

    folder = syntax_model.parent
    tiny_training.write_exams(folder / "exams")
    (folder / "reader.toml").write_text(tiny_training.READER_RECIPE)
    danwa("train", "reader.toml", "--threads", 1, cwd=folder)
    return folder / "reader"


@pytest.fixture(scope="session")
def relations_model(danwa, tmp_path_factory):
    """The folder of a tiny model of discourse relations; beside it, what made it."""
    import tiny_meanings
    import tiny_training

    folder = tmp_path_factory.mktemp("relations")
    tiny_training.write_encoder(folder / "encoder")
    tiny_meanings.write_relations(folder / "pairs")
    (folder / "recipe.toml").write_text(tiny_meanings.RELATIONS_RECIPE)
    danwa("train", "recipe.toml", "--threads", 1, cwd=folder)
    return folder / "relations"


@pytest.fixture(scope="session")
def drs_model(danwa, tmp_path_factory):
    """The same for a tiny DRS parser with pointers."""
    import tiny_meanings
    import tiny_training

    folder = tmp_path_factory.mktemp("drs")
    tiny_training.write_encoder(folder / "encoder")
    tiny_meanings.write_pmb(folder / "pmb")
    (folder / "recipe.toml").write_text(tiny_meanings.DRS_RECIPE)
    danwa(
        "train",
        "recipe.toml",
        "--set",
        "encoder.name=encoder",
        "--set",
        "noise.swap=0.3",
        "--threads",
        1,
        cwd=folder,
    )
    return folder / "drs"
