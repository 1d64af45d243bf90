"""The manual's shell commands run, a page at a time, and so does every recipe."""

import re
import socket
import subprocess
from pathlib import Path

import pytest
from mock_llm import mock_llm

ROOT = Path(__file__).resolve().parents[2]
# These download, build or need the corpora. tests/install has the builds.
ELSEWHERE = re.compile(r"^(git clone|pip install|python bench/|make |cmake ).*", re.M)


def commands_of(page):
    blocks = re.findall(r"^```sh\n(.*?)^```", (ROOT / page).read_text(), re.M | re.S)
    return ELSEWHERE.sub("", "".join(blocks)).strip()


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


PAGES = ["README.md", *(f"docs/{page.name}" for page in sorted(ROOT.glob("docs/*.md")))]


@pytest.mark.parametrize("page", list(filter(commands_of, PAGES)))
def test_the_commands_succeed(page, workspace, environment):
    port = free_port()
    # The server goes to the background, and prints its address once it listens.
    serve = f'exec 3< <(exec danwa serve --port {port}); trap "kill $!" EXIT; read -r -u 3'
    script = re.sub(r"^danwa serve\b.*", serve, commands_of(page), flags=re.M)
    script = script.replace("localhost:8750", f"localhost:{port}").replace("curl ", "curl -sSf ")
    with mock_llm() as llm:
        script = script.replace("127.0.0.1:8080", f"127.0.0.1:{llm.server_port}")
        command = ["bash", "-euxo", "pipefail", "-c", script]
        done = subprocess.run(
            command, cwd=workspace, env=environment, capture_output=True, text=True, timeout=600
        )
    assert done.returncode == 0, done.stderr[-1500:]


def test_the_recipes_that_no_command_names_train(danwa, workspace, environment):
    named = "".join(map(commands_of, PAGES))
    recipes = [recipe for recipe in sorted((workspace / "recipes").iterdir()) if recipe.name not in named]
    assert len(recipes) > 5
    for recipe in recipes:
        assert "wrote " in danwa("train", recipe, "--threads", 1, cwd=workspace, env=environment).stdout
