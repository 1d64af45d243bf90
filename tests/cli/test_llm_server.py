"""Parsing through an OpenAI-compatible server."""

import json
import os

import pytest
from mock_llm import mock_llm

EDUS = 'We left\nbecause it "rained".\nNobody minded.\n'


@pytest.fixture
def server():
    with mock_llm() as mock:
        yield mock


@pytest.fixture
def parse(danwa, server):
    def run(text=EDUS, status=0):
        env = os.environ | {"DANWA_LLM_KEY": "secret", "DANWA_LLM_TIMEOUT": "1", "no_proxy": "127.0.0.1"}
        model = f"http://127.0.0.1:{server.server_port}/v1/#tiny"
        return danwa(
            "parse", "--model", model, "--from", "edus", "--to", "json", stdin=text, env=env, status=status
        )

    return run


def prompts_of(server):
    return [request["messages"][0]["content"] for _, _, request in server.requests]


def test_it_sends_the_papers_prompts(parse, server):
    document = json.loads(parse().stdout)
    assert document["model"] == "tiny" and "probability" not in json.dumps(document)
    assert [(node["last"], node["role"]) for node in document["rst"][1:3]] == [
        (1, "satellite"),
        (0, "satellite"),
    ]
    assert {(path, key, request["model"]) for path, key, request in server.requests} == {
        ("/v1/chat/completions", "Bearer secret", "tiny")
    }
    action, nuclearity, relation, *rest = prompts_of(server)
    sides = '2: We left\n{}1: because it "rained".\n'
    assert action == "Stack" + sides.format("Stack") + "Queue1: Nobody minded.\nAction (shift or reduce):"
    spans = "Span" + sides.format("Span") + "Nucleus label"
    assert nuclearity == spans + " (nucleus-nucleus, nucleus-satellite, satellite-nucleus):"
    assert relation.startswith(spans + ": satellite-nucleus\nRelation label (Attribution, Background, ")
    assert relation.split("(")[-1].count(",") == 17 and len(rest) == 2


def test_a_long_span_is_shown_by_its_ends(parse, server):
    parse("first " + "word " * 400 + "last\nSo.\n")
    assert prompts_of(server)[0].startswith("Span2: first " + "word " * 99 + "... " + "word " * 99 + "last\n")


def test_passing_faults_are_tried_again(parse, server):
    expected = parse().stdout
    server.faults = [503, "chatter", None, 429, "silence"]
    assert parse().stdout == expected and not server.faults


@pytest.mark.parametrize(
    ("faults", "message"),
    [
        ([404], 'status 404 "no such model" (attempt 1)'),
        (["chatter"] * 4, "none of the legal answers"),
        (["length"] * 4, "ran out of tokens"),
    ],
)
def test_a_lasting_fault_is_named(parse, server, faults, message):
    server.faults = list(faults)
    done = parse(status=1)
    assert message in done.stderr and "secret" not in done.stderr and len(server.requests) == len(faults)


@pytest.mark.parametrize("error", [{"error": "too long"}, {"object": "error", "message": "too long"}])
def test_other_servers_errors_are_shown(parse, server, error):
    server.faults, server.error = [400], error
    assert 'status 400 "too long"' in parse(status=1).stderr


def test_it_waits_as_long_as_it_is_asked_to(parse, server):
    server.faults, server.retry_after = [429], "1"
    parse()
    assert server.times[1] - server.times[0] >= 1
