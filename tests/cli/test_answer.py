"""`danwa answer`, `danwa eval answers`, and `danwa train` for the task reading."""

import json

import pytest

EXAM = {
    "article": "They sang. It rained.",
    "questions": ["if", "if"],
    "options": [["we left", "they sang"], ["it rained", "the bus came", "we left"]],
}


@pytest.fixture(scope="module")
def answer(danwa, reader_model, syntax_model):
    return lambda *args, **options: danwa(
        "answer", "--model", reader_model, "--syntax-model", syntax_model, *args, **options
    )


def lines(*exams):
    return "".join(json.dumps(exam) + "\n" for exam in exams)


def test_a_line_for_each_passage_with_the_users_own_fields(answer):
    unasked = {"article": "", "questions": [], "options": []}
    done = answer(stdin=lines(EXAM | {"id": "one", "level": 3}, unasked))
    first, second = map(json.loads, done.stdout.splitlines())
    assert (first["id"], first["answers"], first["meta"]) == ("one", ["B", "A"], {"level": 3})
    assert [len(options) for options in first["probabilities"]] == [2, 3]
    assert sum(first["probabilities"][1]) == pytest.approx(1, abs=1e-3)
    assert second["answers"] == []


def test_options_past_z_and_numbers(answer):
    exam = EXAM | {"questions": ["if"], "options": [[*range(27), "they sang"]]}
    assert json.loads(answer(stdin=lines(exam)).stdout)["answers"] == ["AB"]


def test_a_graph_that_comes_with_the_passage_needs_no_model(danwa, answer, reader_model, syntax_model):
    options = ["--from", "jsonl", "--text-field", "article", "--syntax-model", syntax_model]
    graph = danwa("graph", *options, stdin=lines(EXAM)).stdout
    done = danwa("answer", "--model", reader_model, "--syntax-model", "absent", stdin=graph)
    assert done.stdout == answer(stdin=lines(EXAM)).stdout


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"article": " "}, "no words"),
        ({"questions": "if"}, "questions must be a list"),
        ({"questions": ["if"]}, "1 questions but 2 lists"),
        ({"options": [["a", "b"], ["a"]]}, "question 2 needs two or more options"),
        ({"options": [["a", "b"], ["a", None]]}, "item 2 of options[1]"),
        ({"options": [["a", "b"], ["a", "if " * 512]]}, "the limit is 512"),
    ],
)
def test_a_bad_passage_is_named_and_the_others_are_answered(answer, change, message):
    done = answer(stdin=lines(EXAM, EXAM | change, EXAM), status=1)
    assert "standard input:2" in done.stderr and message in done.stderr
    assert len(done.stdout.splitlines()) == 2


def test_eval_gives_the_accuracy_that_training_found(danwa, answer, reader_model, tmp_path):
    gold = reader_model.parent / "exams/dev.jsonl"
    answer(gold, "-o", tmp_path / "found.jsonl")
    found = [json.loads(line) for line in (tmp_path / "found.jsonl").read_text().splitlines()]
    (tmp_path / "first.jsonl").write_text(lines(*(one | {"answers": ["a"]} for one in reversed(found))))
    command = ["eval", "answers", gold, tmp_path / "found.jsonl", "--baseline", tmp_path / "first.jsonl"]
    report = json.loads(danwa(*command, "--json").stdout)
    scores = json.loads((reader_model / "manifest.json").read_text())["scores"]
    assert report["accuracy"] == scores["dev.accuracy"] == 100
    assert report["difference"] == 100 - 5 * gold.read_text().count('["A"]')
    assert "20 of 20 questions" in danwa(*command).stdout
    (tmp_path / "found.jsonl").write_text(lines(*found[1:]))
    assert "dev-1: there must be one prediction" in danwa(*command, status=1).stderr


def test_every_variant_trains_from_a_reader(danwa, reader_model):
    folder = reader_model.parent
    recipe = (folder / "reader.toml").read_text().replace('[encoder]\nname = "encoder"', 'start = "./reader"')
    (folder / "further.toml").write_text(recipe)
    for setting in (
        "reader.encoding=separate",
        "reader.fusion=gated",
        "graph.layer=gat",
        "graph.without=rst",
    ):
        options = ["--set", setting, "--set", "training.epochs=2", "--threads", 1]
        danwa("train", "further.toml", "-o", "variant", *options, cwd=folder)
        manifest = json.loads((folder / "variant/manifest.json").read_text())
        assert setting.split(".")[1].replace("=", ":") in manifest["labels"]
        assert manifest["checksums"] != json.loads((reader_model / "manifest.json").read_text())["checksums"]


@pytest.mark.parametrize("change", ["graph.without=rst", "training.optimiser=adagrad"])
def test_a_checkpoint_is_refused_after_a_change_of_words(danwa, reader_model, tmp_path, change):
    train = "train", "reader.toml", "-o", tmp_path / "reader", "--max-steps", 1
    danwa(*train, cwd=reader_model.parent)
    assert "another recipe" in danwa(*train, "--set", change, cwd=reader_model.parent, status=1).stderr
