"""What the program does before any verb runs, and the verb `model`."""

import json
import shutil

import pytest


def test_without_a_verb_it_shows_the_verbs(danwa):
    assert "summarize" in danwa(status=2).stderr
    assert "pull" in danwa("model", status=2).stderr
    assert "frob" in danwa("frob", status=2).stderr


def test_an_input_in_brackets_is_one_name(danwa, tmp_path):
    (tmp_path / "[a,b]").write_text("Rain")
    (tmp_path / "c").write_text("Snow")
    assert danwa("segment", "[a,b]", "--threads", 1, "c", cwd=tmp_path).stdout.split() == ["Rain", "Snow"]


def test_the_default_model_is_listed_and_described(danwa):
    assert "default\t" in danwa("model", "list").stdout
    manifest = json.loads(danwa("model", "info", "default").stdout)
    assert len({label[3:] for label in manifest["labels"]}) == 32


@pytest.mark.parametrize("name", ["manifest.json", "weights.safetensors", "tokenizer.json"])
def test_a_damaged_model_is_named_with_the_way_out(danwa, root, tmp_path, name):
    model = shutil.copytree(root / "models/default", tmp_path / "model")
    (model / name).write_bytes((model / name).read_bytes()[:-20])
    done = danwa("parse", "--model", model, stdin="It rained.", status=1)
    assert str(model / name) in done.stderr and "again" in done.stderr and not done.stdout
