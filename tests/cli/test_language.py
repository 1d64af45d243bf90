"""Which model takes a text, by its language."""

import json
import os

import pytest

ENGLISH = "The ferry was late because the fog would not lift, so we waited in the harbour and drank tea. "
GERMAN = (
    "Die Fähre kam zu spät, weil sich der Nebel nicht lichtete. "
    "Also warteten wir im Hafen und tranken Tee, bis es dunkel wurde. "
)
CHINESE = "因为大雾一直没有散去，渡轮晚点了。所以我们只好在港口一边喝茶一边等，直到天黑才上了船。"
JAPANESE = "霧が晴れなかったので、フェリーは遅れました。"
JAPANESE += "そこで私たちは港でお茶を飲みながら、暗くなるまで待っていました。"


@pytest.fixture
def parse(danwa, tmp_path):
    """Runs where no encoder has been downloaded."""
    environment = os.environ | {"DANWA_CACHE": str(tmp_path), "HF_HUB_CACHE": str(tmp_path)}

    def run(text, *options, status=0, **variables):
        done = danwa(
            "parse", "--to", "json", *options, stdin=text, status=status, env=environment | variables
        )
        return done.stderr if status else json.loads(done.stdout)["model"]

    return run


@pytest.mark.parametrize(("text", "name"), [(GERMAN, "German"), (CHINESE, "Chinese")])
def test_a_language_of_the_multilingual_model_is_refused_with_the_command(parse, root, text, name):
    for options in ([], ["--model", "default"]):
        message = parse(text, *options, status=1)
        assert name in message and "danwa model pull multilingual" in message
    assert "--model multilingual" in parse(text, "--model", root / "models/default", status=1)
    assert parse(text, "--language", "en") == "default"


def test_a_language_of_no_model_needs_a_model_named(parse):
    assert "Japanese" in parse(JAPANESE, status=1)
    assert parse(JAPANESE, "--model", "default") == "default"
    assert "no such language" in parse(ENGLISH, "--language", "xy", status=2)


@pytest.mark.parametrize(
    "text", ["Ja.", "雨が降った。", "12 13 14 " * 40, ENGLISH + GERMAN, CHINESE + ENGLISH]
)
def test_short_or_mixed_text_is_never_refused(parse, text):
    assert parse(text) == "default"


def test_code_does_not_count(parse):
    assert parse(f"Run this.\n\n```\n{GERMAN * 3}\n```\n", "--from", "markdown") == "default"


@pytest.mark.slow
def test_once_pulled_the_multilingual_model_takes_its_languages(danwa):
    danwa("model", "pull", "multilingual")
    lines = "".join(json.dumps({"text": text}) + "\n" for text in (GERMAN, ENGLISH, CHINESE))
    german, english, chinese = map(
        json.loads, danwa("parse", "--from", "jsonl", "--to", "json", stdin=lines).stdout.splitlines()
    )
    assert [one["model"] for one in (german, english, chinese)] == ["multilingual", "default", "multilingual"]
    assert GERMAN.index("weil") in [edu["start"] for edu in german["edus"]]
    assert CHINESE.index("渡轮") in [edu["start"] for edu in chinese["edus"]]
    assert "causal-cause" in {node.get("relation") for node in chinese["rst"]}
    assert "causal-cause" not in {node.get("relation") for node in german["rst"]}
