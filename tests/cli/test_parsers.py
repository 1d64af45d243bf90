"""One contract for every kind of RST parser, each trained by `danwa train`."""

import itertools
import json
import os

import pytest
from tiny_llama import write_llama
from tiny_training import CLAUSES, write_encoder, write_treebank

COMMON = 'data.corpus = "treebank"\n'
NEURAL = (
    'encoder.name = "encoder"\nsizes = {window = 32, margin = 4, hidden = 32}\n'
    "training = {epochs = 6, warmup_steps = 5, encoder_rate = 3e-3, head_rate = 1e-2}\n"
)
RECIPES = {
    "joint": NEURAL.replace("hidden", "edu = 32, hidden"),
    "d2e": 'task = "top-down"\nvectors.file = "vectors.txt"\n' + NEURAL,
    "d2s2e": 'task = "top-down"\n' + NEURAL.replace("hidden", "models = 2, hidden"),
    "d2p2s2e": 'task = "top-down"\n' + NEURAL.replace("hidden", "models = 3, hidden"),
    "constrained": 'task = "top-down"\n' + NEURAL.replace("hidden", "levels = 3, hidden"),
    "shift-reduce": 'task = "shift-reduce"\n' + NEURAL,
    "svm": 'task = "svm"\nsizes.bits = 12\n',
    "llm": 'task = "llm"\nencoder = {name = "llama", adapter_rank = 16}\nsizes.span_characters = 60\n'
    "training = {epochs = 8, warmup_steps = 20, encoder_rate = 5e-3}\n",
}
PARSERS = [*RECIPES, "joint,d2e,d2s2e", "shift-reduce,svm"]
EDUS = "We left\nbecause it rained.\nThey sang\nif the bus came.\n"


@pytest.fixture(scope="module")
def folder(danwa, syntax_model, tmp_path_factory):
    folder = tmp_path_factory.mktemp("parsers")
    write_encoder(folder / "encoder")
    write_llama(folder / "llama")
    write_treebank(folder / "treebank", {"because": "cause", "if": "condition"})
    (folder / "vectors.txt").write_text("\ufeff3 2\r\nbecause 1 0\r\n. . . 0 0\r\n\r\nif 0 1e0 \r\n")
    (folder / "models").mkdir()
    (folder / "models/syntax").symlink_to(syntax_model)
    for name, recipe in RECIPES.items():
        (folder / f"{name}.toml").write_text(COMMON + recipe)
    return folder


@pytest.fixture(scope="module")
def run(danwa, folder):
    """The program, with the tiny syntax model in place of the real one."""
    env = os.environ | {"DANWA_MODELS": str(folder / "models"), "DANWA_CACHE": str(folder / "cache")}
    return lambda *args, **options: danwa(*args, cwd=folder, env=env, **options)


@pytest.fixture(scope="module")
def parse(run, folder):
    def parsed(model, text, *options, form="edus", status=0):
        for name in model.split(","):
            if not (folder / name).exists():
                run("train", f"{name}.toml", "-o", name, "--threads", 1)
        done = run(
            "parse", "--model", model, "--from", form, "--to", "json", *options, stdin=text, status=status
        )
        return json.loads(done.stdout) if status == 0 else done.stderr

    return parsed


def spans_of(document):
    return {(node["first"], node["last"]) for node in document["rst"]}


@pytest.mark.parametrize("model", PARSERS)
class TestContract:
    def test_it_learns_the_treebank(self, parse, model):
        document = parse(model, EDUS)
        assert document["model"] == model
        assert [(node["first"], node["last"], node.get("relation")) for node in document["rst"]] == [
            (0, 3, None),
            *[(0, 1, "list"), (0, 0, "span"), (1, 1, "cause")],
            *[(2, 3, "list"), (2, 2, "span"), (3, 3, "condition")],
        ]

    @pytest.mark.parametrize("edus", [0, 1, 2, 70])
    def test_any_edus_give_a_valid_tree_on_any_threads(self, run, parse, model, edus):
        words = [*CLAUSES, "雨 😀.", "x" * 400, "\u200b!", "if so.\n"]
        text = "".join(words[i * 7 % len(words)] + "\n" for i in range(edus))
        document = parse(model, text, "--threads", 1, "--top-k", 2)
        assert len(document["edus"]) == edus and len(document["rst"]) == max(0, 2 * edus - 1)
        assert parse(model, text, "--threads", 3, "--top-k", 2) == document
        assert json.loads(run("convert", "--to", "json", stdin=json.dumps(document)).stdout) == document

    def test_raw_text_is_segmented_and_its_sections_are_nodes(self, parse, model):
        text = (
            "We left.\n\n# They sang\n\nIt rained. We left if the bus came.\n\n# The shop shut\n\nWe left.\n"
        )
        document = parse(model, text, form="markdown")
        first, second = (
            i for i, edu in enumerate(document["edus"]) if "#" in text[edu["start"] - 2 : edu["end"]]
        )
        assert {(first, second - 1), (second, len(document["edus"]) - 1)} <= spans_of(document)


@pytest.mark.parametrize("model", ["d2p2s2e", "constrained"])
def test_paragraphs_and_sentences_are_kept_whole(parse, model):
    text = "We left.\nif it rained\nThey sang.\n\nbecause the bus came.\nThe shop shut\nwe left.\n"
    assert {(0, 2), (1, 2), (3, 5), (4, 5)} <= spans_of(parse(model, text))


def test_an_ensemble_averages_its_members(parse):
    def root_labels(model):
        labels = parse(model, "We left\nthey sang.\n", "--top-k", 3)["rst"][0]["labels"]
        return {label["relation"]: label["probability"] for label in labels}

    one, other = root_labels("d2e"), root_labels("d2s2e")
    assert one != other
    assert root_labels("d2e,d2s2e") == pytest.approx(
        {key: (one[key] + other[key]) / 2 for key in one}, abs=1e-3
    )


def test_what_cannot_work_is_refused(run, parse, folder):
    assert "of one kind" in parse("d2e,svm", EDUS, status=2)
    assert "this parser takes 2000" in parse("d2e", "So.\n" * 2001, status=1)
    for recipe, encoder in (("llm", "encoder"), ("d2e", "llama")):
        done = run("train", f"{recipe}.toml", "-o", "bad", "--set", f"encoder.name={encoder}", status=1)
        assert "wrong kind" in done.stderr
    (folder / "short.txt").write_text("if 1 2\nso 1\n")
    done = run("train", "d2e.toml", "-o", "bad", "--set", "vectors.file=short.txt", status=1)
    assert "short.txt:2: expected a word and as many numbers" in done.stderr


def test_static_vectors_are_stored_with_their_words(parse, folder):
    parse("d2e", EDUS)
    labels = json.loads((folder / "d2e/manifest.json").read_text())["labels"]
    assert [label for label in labels if label.startswith("word:")] == [
        "word:because",
        "word:. . .",
        "word:if",
    ]


def test_svm_teachers_differ_by_seed_and_their_agreed_subtrees_pretrain_a_student(run, parse, folder):
    for seed in (1, 2):
        run("train", "svm.toml", "-o", f"svm{seed}", "--set", f"seed={seed}")
        run("parse", "treebank/train", "--model", f"svm{seed}", "--to", "json", "-o", f"trees{seed}")
    assert len({(folder / f"svm{seed}/weights.safetensors").read_bytes() for seed in (1, 2)}) == 2
    run("agree", "trees1", "trees2", "--min-edus", 2, "--max-edus", 2, "-o", "silver/trees.jsonl")
    options = ["--corpus", "silver", "--set", "training.least_edus=12", "--threads", 1]
    run("train", "constrained.toml", "-o", "pretrained", *options)
    assert "NN:list" not in (folder / "pretrained/manifest.json").read_text()
    (folder / "tuned.toml").write_text(
        COMMON + 'task = "top-down"\nstart = "pretrained"\ntraining.epochs = 3\n'
    )
    assert parse("tuned", EDUS)["rst"][1]["relation"] == "list"


def test_qlora_learns_on_libtorchs_kernels_too(run, folder):
    done = run("train", "llm.toml", "-o", "plain", "--set", "training.precision=fp32", "--threads", 1)
    assert "Full 100.0" in done.stdout
    assert json.loads((folder / "plain/manifest.json").read_text())["sizes"]["base_bits"] == 4


@pytest.mark.parametrize("name", ["d2p2s2e", "svm"])
def test_a_folder_in_the_shape_of_rst_dt_trains(run, parse, folder, name):
    for number, (main, other) in enumerate(itertools.permutations(CLAUSES, 2)):
        edus = main.capitalize(), f"because {other}."
        file = folder / "ldc" / ("TRAINING" if number else "TEST") / f"wsj_{number:04}.out"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(" ".join(edus) + " \n\n")
        file.with_suffix(".out.edus").write_text("\n".join(edus) + "\n")
        file.with_suffix(".out.dis").write_text(
            f"( Root (span 1 2)\n  ( Nucleus (leaf 1) (rel2par span) (text _!{edus[0]}_!) )\n"
            f"  ( Satellite (leaf 2) (rel2par consequence-n-e) (text _!{edus[1]}<P>_!) )\n)\n"
        )
    run(
        "train",
        f"{name}.toml",
        "--corpus",
        "ldc",
        "--set",
        "data.relations=rstdt18",
        "-o",
        f"ldc-{name}",
        "--threads",
        1,
    )
    assert parse(f"ldc-{name}", "We left\nbecause it rained.\n")["rst"][2]["relation"].lower() == "cause"
