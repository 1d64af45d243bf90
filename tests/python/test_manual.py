"""The manual's examples run."""

import re

import pytest


def examples(root, page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", (root / "docs" / page).read_text(), re.M | re.S)


@pytest.mark.parametrize("extras", [False, pytest.param(True, marks=pytest.mark.slow)])
def test_the_python_examples_run(extras, root, python):
    blocks = [
        block
        for block in examples(root, "python.md", "python")
        if bool(re.search("spacy|langchain", block)) == extras
    ]
    assert "so we left." in python("\n".join(blocks))


def test_the_cpp_example_is_the_one_that_is_built(root):
    assert examples(root, "cpp.md", "cpp") == [(root / "examples/relations.cpp").read_text()]
