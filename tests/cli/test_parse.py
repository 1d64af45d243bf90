"""What `parse` and `segment` must do with any model."""

import json
import os
import pty
import re
import subprocess
import textwrap
import unicodedata

import pytest

PARAGRAPHS = [
    "The café on the quay closed in October because its well-known cook had gone back to Liège. "
    "Regulars who had eaten there for twenty years now walk to the station, which takes half an hour.",
    "The owner hopes to open again. Although she has advertised twice, nobody has answered, "
    "so the chairs are still stacked behind the window.",
    "If she finds no cook by spring, she will sell.",
]
CLEAN = "\n\n".join(PARAGRAPHS) + "\n"


def wrapped(width, between="\n\n", **options):
    return between.join(textwrap.fill(paragraph, width, **options) for paragraph in PARAGRAPHS)


SAVED = {
    "crlf": CLEAN.replace("\n", "\r\n").encode(),
    "utf-8 bom": CLEAN.encode("utf-8-sig"),
    "utf-16 bom": CLEAN.encode("utf-16"),
    "utf-16be bom": ("\ufeff" + CLEAN).encode("utf-16-be"),
    "paragraph a line": "\n".join(PARAGRAPHS).encode(),
    "sentence a line": CLEAN.replace(". ", ".\n").encode(),
    "extra blank lines": ("\n\n" + CLEAN.replace("\n", "\n \n")).encode(),
    "tabs": ("\t" + CLEAN.replace(". ", ".\t")).encode(),
    "no-break spaces": CLEAN.replace(" the ", "\u00a0the\u00a0").encode(),
    "nfd": unicodedata.normalize("NFD", wrapped(72)).encode(),
    "indented": textwrap.indent(wrapped(66), "    ").encode(),
    "first-line indents": wrapped(70, "\n", initial_indent="   ").encode(),
    "wrapped without blank lines": wrapped(80, "\n").encode(),
    **{f"wrapped at {width}": wrapped(width).replace("\n", "\r\n").encode() for width in (60, 61, 79, 100)},
}


def documents(result):
    return [json.loads(line) for line in result.stdout.split("\n") if line]


def parse(danwa, text, *options):
    (document,) = documents(danwa("parse", "--to", "json", *options, stdin=text))
    return document


def slices(document, layer="edus"):
    return [document["text"][span["start"] : span["end"]] for span in document[layer]]


def letters(text):
    return unicodedata.normalize("NFC", "".join(text.split()))


@pytest.fixture(scope="module")
def clean(danwa):
    return parse(danwa, CLEAN)


@pytest.mark.parametrize("way", SAVED)
def test_the_way_a_text_is_saved_changes_nothing(danwa, clean, way):
    document = parse(danwa, SAVED[way])
    assert document["text"] == SAVED[way].decode("utf-16" if "16" in way else "utf-8-sig")
    assert list(map(letters, slices(document))) == list(map(letters, slices(clean)))
    assert document["rst"] == clean["rst"]


def test_other_encodings_are_named(danwa, clean):
    assert parse(danwa, CLEAN.encode("cp1252"), "--encoding", "windows-1252") == clean
    error = danwa("parse", stdin=CLEAN.encode("cp1252"), status=1).stderr
    assert "standard input:1: invalid UTF-8 at byte 8" in error
    assert "--encoding" in error


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        ("markdown", CLEAN.replace("owner", "[**owner**](http://example.org/a.html)")),
        (
            "html",
            "<script>x = 1</script>" + "".join(f"<p>{p}</p>" for p in PARAGRAPHS).replace("é", "&eacute;"),
        ),
    ],
)
def test_markup_does_not_reach_the_model(danwa, clean, kind, text):
    assert parse(danwa, text, "--from", kind)["rst"] == clean["rst"]
    assert danwa("segment", "--from", kind, stdin=text).stdout == danwa("segment", stdin=CLEAN).stdout


def test_sections_are_subtrees_and_code_and_tables_stay_whole(danwa):
    code = "```\nIt failed. We left, because it rained.\n\nThen we came back.\n```"
    table = "| When it rains, | we stay. |\n|---|---|\n| If it clears, | we go. |"
    inner = f"## Plans\n\n{PARAGRAPHS[1]}\n\n{code}"
    sections = [f"# Closed\n\n{PARAGRAPHS[0]}\n\n{inner}", f"# Sale\n\n{table}\n\n- {PARAGRAPHS[2]}"]
    document = parse(danwa, "\n\n".join(sections), "--from", "markdown")
    edus = document["edus"]
    nodes = {document["text"][edus[n["first"]]["start"] : edus[n["last"]]["end"]] for n in document["rst"]}
    assert {code, table} <= set(slices(document))
    assert {inner, *sections} <= nodes


@pytest.mark.parametrize(
    "text",
    [
        "Hello",
        "ok so the bus broke down again but we walked lol",
        "We won 🎉👩‍👩‍👧 and then 🇳🇴 lost, so 😀",
        "雨が降ったので、私たちは帰った。他们留下了。",
        "Cafe\u0301 e\u0301\u0323 stayed shut, because \u0301 nobody came.",
        "It rained.\r\nWe left.\r\n",
        "Type [SEP] or <s> and then [CLS], because it is text.",
        "\u200b",
        "x" * 5000,
    ],
    ids=lambda text: text[:12],
)
def test_awkward_text_gives_a_valid_tree_with_exact_offsets(danwa, text):
    document = parse(danwa, text)
    edus = slices(document)
    assert document["text"] == text
    assert "".join("".join(edus).split()) == "".join(text.split())
    assert all(edu and edu == edu.strip() for edu in edus)
    assert len(document["rst"]) == 2 * len(edus) - 1
    # Reading it back checks every rule of the tree.
    again = danwa("convert", "--from", "json", "--to", "json", stdin=json.dumps(document))
    assert documents(again) == [document]


@pytest.mark.parametrize("text", ["", " \r\n\t"])
def test_empty_text_has_no_edus(danwa, text):
    document = parse(danwa, text)
    assert (document["text"], document["edus"], document["rst"]) == (text, [], [])


def test_given_edus_are_kept(danwa, tmp_path):
    edus = ["It rain", "ed. So we left, because we were cold. The", "end"]
    document = parse(danwa, "\n".join(edus), "--from", "edus")
    assert slices(document) == edus
    danwa("parse", "--from", "edus", "-o", tmp_path / "a.rs3", stdin="\n".join(edus))
    assert slices(documents(danwa("parse", tmp_path / "a.rs3", "--to", "json"))[0]) == edus


def test_segment_gives_the_edus_of_parse(danwa, clean):
    lines = danwa("segment", stdin=CLEAN).stdout
    assert [line for line in lines.split("\n") if line] == slices(clean)
    assert lines.count("\n\n") == 2
    piped = danwa("segment", "--to", "json", stdin=CLEAN)
    assert documents(piped)[0]["rst"] == []
    assert parse(danwa, piped.stdout)["edus"] == clean["edus"]


def test_results_depend_on_neither_threads_nor_batch(danwa, clean):
    records = [{"id": f"n{n}", "text": text, "rank": n} for n, text in enumerate([*PARAGRAPHS, CLEAN] * 3)]
    lines = "".join(json.dumps(record) + "\n" for record in records)
    one, three = (
        danwa("parse", "--from", "jsonl", "--to", "json", "--threads", n, stdin=lines) for n in (1, 3)
    )
    assert one.stdout == three.stdout
    assert [(d["id"], d["meta"]["rank"]) for d in documents(one)] == [(r["id"], r["rank"]) for r in records]
    assert documents(one)[-1]["rst"] == clean["rst"]


def test_bad_files_are_named_and_the_rest_are_written(danwa, tmp_path):
    (tmp_path / "a").mkdir()
    (tmp_path / "a/b.txt").write_text("Hello")
    (tmp_path / "c.pdf").write_bytes(b"%PDF-1.4")
    result = danwa(
        "parse", "c.pdf", "gone.txt", "a/b.txt", "--to", "json", "-o", "out", cwd=tmp_path, status=1
    )
    assert re.fullmatch(
        r"danwa: c.pdf: a PDF .*pdftotext.*\ndanwa: gone.txt: no such file.*\n", result.stderr
    )
    assert [path.name for path in (tmp_path / "out").rglob("*.*")] == ["b.json"]
    assert slices(json.loads((tmp_path / "out/a/b.json").read_text())) == ["Hello"]


@pytest.mark.parametrize("option", ["--to", "--from", "--encoding", "--shard", "--paragraphs"])
def test_a_wrong_call_exits_with_2(danwa, option):
    assert "nonsense" in danwa("parse", option, "nonsense", stdin="Hello", status=2).stderr


def test_a_damaged_model_is_named(danwa, tmp_path):
    (tmp_path / "manifest.json").write_text('{"format": 1, "arch')
    assert "manifest.json" in danwa("parse", "--model", tmp_path, stdin="Hello", status=1).stderr


def test_redirected_output_is_never_read_or_added_to_an_input(build, tmp_path):
    (tmp_path / "a.txt").write_text("Hello")

    def run(output):
        with (tmp_path / output).open("a") as stream:
            command = [build / "bin/danwa", "segment", "a.txt" if output == "a.txt" else ".", "--to", "json"]
            return subprocess.run(command, stdout=stream, stderr=subprocess.DEVNULL, cwd=tmp_path).returncode

    assert (run("a.txt"), run("z.json")) == (2, 0)
    assert (tmp_path / "a.txt").read_text() == "Hello"
    assert json.loads((tmp_path / "z.json").read_text())["id"] == "a"


def test_lines_are_answered_as_they_come_and_a_closed_pipe_ends_quietly(build):
    command = [build / "bin/danwa", "segment", "--from", "jsonl"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, bufsize=0, **pipes) as child:
        child.stdin.write(b'{"text": "Hello"}\n')
        assert child.stdout.readline() == b"Hello\n"
        child.stdout.close()
        child.stdin.write(b'{"text": "Goodbye"}\n')
        assert child.stderr.read() == b""
    assert child.returncode == -13


def test_a_full_disk_is_an_error(danwa):
    assert "No space left" in danwa("parse", "-o", "/dev/full", stdin="Hello", status=1).stderr


def on_terminal(build, *args, **environment):
    screen, terminal = pty.openpty()
    env = {**os.environ, "TERM": "xterm", "NO_COLOR": "", **environment}
    subprocess.run(
        [build / "bin/danwa", *args], input=b"Hi \x1b]0;x\x07\nthere.", stdout=terminal, env=env, check=True
    )
    os.close(terminal)
    with open(screen, "rb", buffering=0) as stream:
        return stream.read(4096)


def test_only_danwa_itself_commands_a_terminal(danwa, build):
    assert b"\x1b[" in on_terminal(build, "parse", "--from", "edus")
    assert b"\x1b" not in on_terminal(build, "parse", "--from", "edus", NO_COLOR="1")
    assert b"\x1b" not in on_terminal(build, "segment")
    piped = danwa("parse", stdin=CLEAN, env={**os.environ, "COLUMNS": "50"}).stdout
    assert "\x1b" not in piped
    assert max(map(len, piped.split("\n"))) <= 50
