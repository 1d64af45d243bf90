"""Each endpoint gives what its verb prints."""

import json
import re

import pytest

TEXT = "It rained, so we left 😀.\n\nAlthough the bus was late, we got home before dark. Nobody was there."
DIS = """( Root (span 1 3)
  ( Nucleus (leaf 1) (rel2par joint-sequence) (text _!Rinse it,_!) )
  ( Nucleus (leaf 2) (rel2par joint-sequence) (text _!soak it,_!) )
  ( Nucleus (leaf 3) (rel2par joint-sequence) (text _!steam it._!) )
)
"""


@pytest.fixture
def file(tmp_path):
    def write(name, text):
        (tmp_path / name).write_text(text, "utf-8")
        return tmp_path / name

    return write


@pytest.mark.parametrize(
    ("verb", "to"), [("parse", "json"), ("parse", "rs3"), ("parse", "svg"), ("segment", "edus")]
)
def test_as_the_command(server, danwa, file, verb, to):
    expected = danwa(verb, file("note.txt", TEXT), "--to", to).stdout
    assert server.ask(f"/v1/{verb}?to={to}&id=note", TEXT).text == expected
    assert server.ask(f"/v1/{verb}", {"id": "note", "text": TEXT, "to": to}).text == expected


def test_the_ways_to_name_a_format(server, danwa, file):
    page = "# Rain\n\nIt **rained**, so we left."
    expected = json.loads(danwa("parse", file("a.md", page), "--to", "json").stdout)
    assert expected["markup"]
    assert server.ask("/v1/parse?id=a", page, "text/markdown").json == expected
    assert server.ask("/v1/parse?filename=a.MD", page).json == expected
    assert server.ask("/v1/parse", {"id": "a", "from": "markdown", "text": page}).json == expected


def test_encodings(server):
    for body, content_type in [
        ("Café".encode("utf-16"), "application/x-www-form-urlencoded"),
        ("Café".encode("latin-1"), 'Text/Plain; Charset="ISO-8859-1"'),
        ('{"text": "Café"}'.encode("utf-8-sig"), "application/json; charset=utf-8"),
    ]:
        assert server.ask("/v1/parse", body, content_type).json["text"] == "Café"
    assert server.ask("/v1/parse", "").json["edus"] == []


def test_bulk_keeps_order_ids_and_fields(server, danwa, file):
    records = [{"id": f"n{n}", "text": f"Bus {n} came, so we left.", "to": "Ann"} for n in range(40)]
    lines = "".join(json.dumps(record) + "\n" for record in records)
    expected = danwa("parse", file("a.jsonl", lines), "--to", "json").stdout
    assert json.loads(expected.splitlines()[-1])["meta"] == {"to": "Ann"}
    for reply in server.ask("/v1/parse", lines, "application/x-ndjson"), server.ask("/v1/parse", records):
        assert (reply.text, reply.headers["Content-Type"]) == (expected, "application/x-ndjson")
    assert "request:41" in server.ask("/v1/parse?from=jsonl", lines + "{\n", status=400).json["error"]
    assert "holds one document" in server.ask("/v1/parse?to=svg", records, status=400).json["error"]


def test_convert(server, danwa, file):
    options = "--to", "dis", "--binarise", "--relations", "rstdt18"
    expected = danwa("convert", file("a.dis", DIS), *options).stdout
    assert "span 2 3" in expected
    assert server.ask("/v1/convert?from=dis&to=dis&binarise=true&relations=rstdt18", DIS).text == expected


def test_losses_are_reported(server):
    document = server.ask("/v1/convert?from=dis", DIS).json
    document["secondary_edges"] = [{"source": 1, "target": 2, "relation": "cause"}]
    assert "1 secondary edge" in server.ask("/v1/convert?to=dis", document).headers["Danwa-Losses"]


def test_chunk_and_summarize(server, danwa, file):
    path = file("note.txt", TEXT)
    chunks = [json.loads(line) for line in danwa("chunk", path, "--max-words", 7).stdout.splitlines()]
    summary = json.loads(danwa("summarize", path, "--max-words", 15, "--to", "json").stdout)
    assert len(chunks) > 2 and summary["text"]
    parsed = server.ask("/v1/parse?id=note", TEXT).json
    for body in {"id": "note", "text": TEXT}, parsed:
        assert server.ask("/v1/chunk", body | {"max_words": 7}).json == chunks
        assert server.ask("/v1/summarize?max-words=15", body).json == summary
    assert server.ask("/v1/chunk", "").json == []


def test_chunks_in_tokens_of_the_servers_tokenizer(serve, server, file):
    vocabulary = {piece: n for n, piece in enumerate(["[UNK]", "[CLS]", "[SEP]", "[MASK]", "a", "##a"])}
    settings = {
        "normalizer": {"type": "BertNormalizer"},
        "pre_tokenizer": {"type": "BertPreTokenizer"},
        "model": {"unk_token": "[UNK]", "max_input_chars_per_word": 100, "vocab": vocabulary},
    }
    counting = serve("--tokenizer", file("tokenizer.json", json.dumps(settings)))
    assert [chunk["text"] for chunk in counting.ask("/v1/chunk?max_tokens=6", "aaa aaa").json] == ["aaa"] * 2
    assert "--tokenizer" in server.ask("/v1/chunk?max_tokens=6", "aaa", status=400).json["error"]


def test_eval(server, danwa, file):
    other = DIS.replace("joint-sequence", "joint-list")
    expected = json.loads(
        danwa("eval", "rst", file("request.dis", DIS), file("b.dis", other), "--json").stdout
    )
    predicted = server.ask("/v1/convert?from=dis", other).json
    for side in other, predicted, [predicted]:
        assert server.ask("/v1/eval/rst", {"from": "dis", "gold": DIS, "predicted": side}).json == expected


@pytest.mark.parametrize(
    ("path", "body", "words"),
    [
        ("/v1/parse?colour=1", "Hi", "no option 'colour'"),
        ("/v1/parse?to=pdf", "Hi", "pdf"),
        ("/v1/parse?id=%FF", "Hi", "UTF-8"),
        ("/v1/parse", b"Hi \xff", "UTF-8"),
        ("/v1/parse", b"%PDF-1.7", "a PDF file"),
        ("/v1/parse", {"txet": "Hi"}, "no string in the field"),
        ("/v1/chunk?max_words=0", "Hi", "max_words is '0'"),
        ("/v1/chunk", {"text": "Hi", "max_words": 1.5}, "max_words is '1.5'"),
        ("/v1/convert?from=dis", DIS[:90], "request:"),
        ("/v1/eval/rst", "Hi", "gold and predicted"),
    ],
)
def test_bad_input_is_explained(server, path, body, words):
    assert words in server.ask(path, body, status=400).json["error"]


def test_json_without_its_type_is_not_parsed_as_prose(server):
    server.ask("/v1/parse", '{"text": "Hi"}', "application/x-www-form-urlencoded", status=415)
    server.ask("/v1/parse", "--a--", "multipart/form-data; boundary=a", status=415)


def test_a_request_names_no_path(server, file):
    table = file("table.tsv", "joint-sequence\tlist\n")
    for path, body in [
        (f"/v1/convert?from=dis&relations={table}", DIS),
        ("/v1/eval/rst", {"from": "dis", "gold": DIS, "predicted": DIS, "relations": str(table)}),
    ]:
        assert "give one of rstdt18, gum15" in server.ask(path, body, status=400).json["error"]
    for setting in "model", "tokenizer":
        assert "cannot choose" in server.ask(f"/v1/chunk?{setting}={table}", "Hi", status=400).json["error"]
        assert "cannot choose" in server.ask("/v1/chunk", {"text": "Hi", setting: "a/b"}, status=400).text
    assert server.ask(f"/v1/parse?filename={table}", "Hi").json["text"] == "Hi"


def test_openapi_lists_the_options_and_formats_that_there_are(server):
    api = server.ask("/openapi.json").json
    parameters = api["components"]["parameters"]
    assert len(api["paths"]) == 12
    for path, item in api["paths"].items():
        if "get" in item:
            server.ask(path)
            continue
        listed = {parameters[each["$ref"].rpartition("/")[2]]["name"] for each in item["post"]["parameters"]}
        error = server.ask(f"{path}?x=1", {}, status=400).json["error"]
        taken = set(error.partition("those here are ")[2].split(", "))
        assert listed == taken or (path == "/v1/eval/rst" and listed < taken)
    for option in "from", "to":
        error = server.ask(f"/v1/parse?{option}=x", "Hi", status=400).json["error"]
        assert set(re.search(r"\w+(, \w+)+", error)[0].split(", ")) == set(
            parameters[option]["schema"]["enum"]
        )


def test_a_graph_is_the_programs(server, danwa, root):
    file = root / "tests/fuzz/seeds/conllu/ferry.conllu"
    for to in "json", "graphml":
        reply = server.ask(f"/v1/graph?from=conllu&without=hub,next&to={to}", file.read_text())
        assert reply.text == danwa("graph", file, "--without", "hub,next", "--to", to).stdout
    assert "--syntax-model" in server.ask("/v1/graph", "It rained.", status=400).json["error"]


def test_relations_drss_and_answers_are_the_programs(
    serve, server, danwa, relations_model, drs_model, reader_model, syntax_model
):
    syntax = "--syntax-model", syntax_model
    own = serve(
        "--relations-model",
        relations_model,
        "--drs-model",
        drs_model,
        "--reader-model",
        reader_model,
        *syntax,
    )
    text = "We left because they sang.\nAnn left."
    line = own.ask("/v1/relations?id=stdin", text).text
    assert line == danwa("relations", "--model", relations_model, stdin=text).stdout
    assert own.ask("/v1/convert", json.loads(line)).json["relations"] == json.loads(line)["relations"]
    assert (
        own.ask("/v1/drs?lines=true&to=clf", text).text
        == danwa("drs", "--model", drs_model, "--lines", "--to", "clf", stdin=text).stdout
    )
    exam = {"id": "one", "article": "They sang.", "questions": ["if"], "options": [["we left", "they sang"]]}
    assert (
        own.ask("/v1/answer", exam).text
        == danwa("answer", "--model", reader_model, *syntax, stdin=json.dumps(exam)).stdout
    )
    assert "--drs-model drs" in server.ask("/v1/drs", text, status=400).json["error"]
