"""Tests of the installed wheel. In them `danwa` is the package, and `program` runs the built program."""

import subprocess
import sys

import pytest

STORY = (
    "The ferry left late because the harbour had frozen. Although the crew worked all night, "
    "the ice held.\n\n"
    "Zoë, who had come from 東京, said that she did not mind 😀. She read a book until the engines started."
)

TREEBANK = """<rst><header><relations>
<rel name="causal-cause" type="rst"/><rel name="joint-list" type="multinuc"/>
</relations></header><body>
<segment id="1" parent="5" relname="joint-list">Café 😀 shut ,</segment>
<segment id="2" parent="5" relname="joint-list">buses stopped ,</segment>
<segment id="3" parent="5" relname="joint-list">schools closed</segment>
<segment id="4" parent="5" relname="causal-cause">because it &lt;b&gt; snowed .</segment>
<group id="5" type="multinuc" parent="6" relname="span"/>
<group id="6" type="span"/>
</body></rst>"""


@pytest.fixture(scope="session")
def story():
    return STORY


@pytest.fixture(scope="session")
def treebank():
    return TREEBANK


@pytest.fixture(scope="session")
def program(danwa):
    return danwa


@pytest.fixture
def python(tmp_path):
    """Runs a script in an interpreter of its own, and gives what it printed."""

    def run(script, *args, **options):
        command = [sys.executable, "-c", script, *map(str, args)]
        done = subprocess.run(command, capture_output=True, text=True, cwd=tmp_path, timeout=300, **options)
        assert done.returncode == 0, done.stderr[-4000:]
        return done.stdout

    return run
