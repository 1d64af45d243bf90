"""What the program does before any verb runs, and the verb `model`."""

import json
import os
import shutil
import subprocess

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


def test_every_verb_has_an_example(danwa):
    due, examples = [[]], 0
    while due:
        verb = due.pop()
        below = danwa("--complete", *verb, "").stdout.split()
        due += [[*verb, name] for name in below]
        if not below:
            assert f"danwa {' '.join(verb)}" in danwa(*verb, "--help").stdout.partition("Example:")[2]
            examples += 1
    assert examples > 20


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("eval r", "rst relations"),
        ("parse a.txt --thr", "--threads"),
        ("parse --decoder ", "mbr greedy"),
        ("drs --lines ", ""),
    ],
)
def test_bash_completes_verbs_options_and_choices(build, root, line, words):
    script = 'source "$0"; COMP_WORDS=(danwa "$@"); COMP_CWORD=$#; _danwa; echo "${COMPREPLY[*]}"'
    command = ["bash", "-c", script, root / "apps/completion.bash", *line.split(" ")]
    env = {"PATH": f"{build}/bin:{os.environ['PATH']}"}
    assert subprocess.run(command, env=env, capture_output=True, text=True).stdout == words + "\n"
