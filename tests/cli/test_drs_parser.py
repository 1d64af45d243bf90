"""`danwa drs`, and `danwa train` for the task drs."""

import json

import pytest


@pytest.fixture(scope="module")
def drs(danwa, drs_model):
    return lambda *args, **options: danwa("drs", "--model", drs_model, *args, **options)


def linked(document):
    """For each DRS, the fields and words of the clauses that have words."""
    return [
        [
            (
                clause["fields"][1 if clause["fields"][2].startswith('"') else 3],
                document["text"][word["start"] : word["end"]],
            )
            for clause in one["clauses"]
            for word in clause.get("words", ())
        ]
        for one in document["drs"]
    ]


@pytest.mark.parametrize(
    "text", ["Zoë sang.\nThe bus came.", "\ufeffZoë sang.\r\n\r\n \r\n  The bus came.\r\n"]
)
def test_lines_keep_their_order_and_clauses_point_at_words(drs, text):
    document = json.loads(drs("--lines", "--to", "json", stdin=text).stdout)
    assert linked(document) == [[('"zoë"', "Zoë"), ("sing", "sang")], [("bus", "bus"), ("come", "came")]]


def test_a_value_is_the_same_however_its_accents_were_saved(drs):
    document = json.loads(drs("--lines", "--to", "json", stdin="Zoe\u0308 sang.").stdout)
    assert linked(document) == [[('"zoë"', "Zoe\u0308"), ("sing", "sang")]]


def test_running_text_is_split_and_code_is_passed_over(drs):
    page = "The **shop** shut. Ann\nleft.\n\n```\nx = 1\n```\n"
    document = json.loads(drs("--from", "markdown", "--to", "json", stdin=page).stdout)
    assert linked(document) == [[("shop", "shop"), ("shut", "shut")], [('"ann"', "Ann"), ("leave", "left")]]


def test_each_format_has_the_boxes_and_loses_nothing(drs):
    for to, part in ("box", "leave.v.01(x2)"), ("svg", "leave.v.01(x2)"), ("clf", "% left [4...8]"):
        done = drs("--to", to, stdin="Ann left.")
        assert (part in done.stdout, done.stderr) == (True, "")
    assert drs("--to", "clf", stdin=" \n").stdout == ""


def test_a_file_of_drss_is_parsed_anew_under_its_ids(danwa, drs, drs_model, tmp_path):
    gold = drs_model.parent / "pmb/train.clf"
    drs(gold, "-o", tmp_path / "parsed.clf")
    assert "%%% id p00/d0023" in (tmp_path / "parsed.clf").read_text()
    assert json.loads(danwa("eval", "drs", gold, tmp_path / "parsed.clf", "--json").stdout)["f1"] == 100


def test_odd_and_long_sentences_are_well_formed_and_too_long_ones_refused(danwa, drs):
    odd = '"\n% *** $NEW @1 #2\n😀\n' + "the cat sang if " * 100
    assert (
        "4 of 4 well-formed"
        in danwa("check", "--from", "clf", stdin=drs("--lines", "--to", "clf", stdin=odd).stdout).stdout
    )
    assert "at most 400" in drs("--lines", stdin="word " * 401, status=1).stderr


@pytest.mark.parametrize("positions", ["numbers", "none"])
def test_the_papers_parser_learns(danwa, drs_model, tmp_path, positions):
    settings = "--set", "drs.encoder=bilstm", "--set", f"drs.positions={positions}", "--threads", 1
    danwa("train", "recipe.toml", *settings, "-o", tmp_path / "paper", cwd=drs_model.parent)
    manifest = json.loads((tmp_path / "paper/manifest.json").read_text())
    assert manifest["scores"]["dev.f1"] > 95
    assert ("token:#1" in manifest["labels"]) == (positions == "numbers")


def test_a_model_goes_on_with_its_own_parses_as_silver(danwa, drs, drs_model, tmp_path):
    drs("--lines", "-o", tmp_path / "silver.clf", stdin="The dog came.\nEd left.")
    recipe = (
        'task = "drs"\ndata = {corpus = "pmb", tags = "train.conll", dev = "train.clf"}\ntraining.epochs = 1'
    )
    (tmp_path / "on.toml").write_text(recipe)
    settings = (
        "--set",
        "start=./drs.run/fp32",
        "--set",
        f"data.train=train.clf {tmp_path}/silver.clf",
        "--threads",
        1,
    )
    done = danwa("train", tmp_path / "on.toml", *settings, "-o", tmp_path / "on", cwd=drs_model.parent)
    assert "26 training sentences, 24 with tags" in done.stdout + done.stderr
    assert json.loads((tmp_path / "on/manifest.json").read_text())["scores"]["dev.f1"] > 95
