"""A folder with a small file under each name that the manual or a recipe uses."""

import gzip
import json
import os
import shutil

import pytest
import tomllib
from tiny_llama import write_llama
from tiny_meanings import write_pmb, write_relations
from tiny_training import CLAUSES, write_dependencies, write_exams, write_treebank

TEXT = " ".join(f"{one.capitalize()} because {other}." for one in CLAUSES for other in CLAUSES[:2]) + "\n"
RELATIONS = {"because": "causal-cause", "if": "contingency-condition"}
TREEBANKS = "deu-pcc", "fas-prstc", "rus-rrg", "rus-rrt", "zho-gcdt"


def shrunk(recipe):
    """The same keys, on a tiny encoder and for one epoch."""
    if "encoder" in recipe:
        recipe["encoder"] |= {
            "name": "llama" if recipe["task"] == "llm" else "encoder",
            "sha256": "",
            "layers": 1,
        }
    if recipe["task"] in ("reading", "relations") or (
        "encoder" in recipe and recipe["task"] not in ("llm", "drs")
    ):
        recipe.setdefault("sizes", {}).update(window=32, margin=4)
    if "teacher" in recipe:
        recipe["teacher"]["model"] = "models/accurate"
    if recipe["task"] == "mage-gru":
        recipe["sizes"] = {"hidden": 16}
    if "training" in recipe and recipe["task"] != "svm":
        recipe["training"]["epochs"] = 1
        if "window" in recipe["training"]:
            recipe["training"] |= {"window": 32, "margin": 4}
    lines = []
    for name, value in sorted(recipe.items(), key=lambda item: isinstance(item[1], dict | list)):
        if isinstance(value, str | int):
            lines.append(f"{name} = {json.dumps(value)}")
            continue
        for table in value if isinstance(value, list) else [value]:
            lines.append(f"[[{name}]]" if isinstance(value, list) else f"[{name}]")
            lines += [f"{key} = {json.dumps(one)}" for key, one in table.items()]
    return "\n".join(lines)


def write_gum(folder, run):
    """Trees, words and relations of the same texts. The last two are the tiny models'."""
    write_treebank(folder / "plain", RELATIONS)
    trees = sorted((folder / "plain").glob("*/*.rs3"))
    gum = folder / "data/gum"
    (gum / "rst/rstweb").mkdir(parents=True)
    (gum / "splits.tsv").write_text("".join(f"{tree.stem}\t{tree.parent.name}\n" for tree in trees))
    for tree in trees:
        shutil.copy(tree, gum / "rst/rstweb")
    run("graph", gum / "rst/rstweb", "--to", "json", "-o", "words/")
    run("relations", "words", "-o", "all/")
    run("convert", "all", "--to", "conllu", "-o", gum / "dep")


@pytest.fixture(scope="package")
def environment(build, root, reader_model, relations_model, drs_model, tmp_path_factory):
    models = tmp_path_factory.mktemp("models")
    for model in reader_model, reader_model.parent / "syntax", relations_model, drs_model:
        (models / model.name).symlink_to(model)
    (models / "accurate").symlink_to(root / "models/default")
    return os.environ | {
        "PATH": f"{build}/bin:{os.environ['PATH']}",
        "DANWA_MODELS": str(models),
        "DANWA_CACHE": str(models.parent / "manual-cache"),
        "HF_HUB_OFFLINE": "1",
        "SLURM_ARRAY_TASK_ID": "0",
        "no_proxy": "localhost,127.0.0.1",
    }


@pytest.fixture(scope="package")
def files(danwa, root, environment, syntax_model, tmp_path_factory):
    folder = tmp_path_factory.mktemp("manual")

    def run(*arguments):
        return danwa(*arguments, cwd=folder, env=environment)

    def write(content, *names):
        for name in names:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(content)

    def copy(source, *names):
        for name in names:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (shutil.copytree if (folder / source).is_dir() else shutil.copy)(folder / source, folder / name)

    for recipe in (root / "recipes").glob("*.toml"):
        write(shrunk(tomllib.loads(recipe.read_text())), f"recipes/{recipe.name}")
    copy(syntax_model.parent / "encoder", "encoder", "intfloat/e5-small-v2")
    copy(syntax_model, "DIR")
    write_llama(folder / "llama")

    write(TEXT, "note.txt", "essay.txt", "report.txt", "notes/a/b.txt", "data/unlabelled/a.txt")
    write(TEXT, *(f"texts/{name}.txt" for name in "abc"))
    write("# Buses\n\n" + TEXT, "report.md", "manual.md")
    write(json.dumps({"id": "a", "text": TEXT, "body": TEXT}) + "\n", "corpus.jsonl", "talks.jsonl")
    write(run("segment", "note.txt").stdout, "talk.edus")
    run("parse", "texts", "--to", "rs3", "-o", "other-parser/")
    run("parse", "notes", "--to", "rs3", "-o", "gold/")

    write_gum(folder, run)
    copy("data/gum", "gum", "data/gum-v9", "treebank")
    copy("plain", *(f"data/treebanks/{name}" for name in TREEBANKS))
    copy("plain/dev/0.rs3", "talk.rs3")
    copy("gum/dep/0.conllu", "talk.conllu", "gold.conllu", "predicted.conllu")
    run("convert", "plain", "--to", "dis", "-o", "rst-dt/")
    write_dependencies(folder / "data/ewt")

    write_relations(folder / "pairs")
    run("convert", "pairs/dev.jsonl", "-o", "dev.rels")
    write("because 1 0\nif 0 1\n", "glove.6B.300d.txt", "data/vectors.txt")
    assertions = (root / "tests/fuzz/seeds/tables/assertions.csv").read_bytes()
    (folder / "conceptnet-assertions-5.7.0.csv.gz").write_bytes(gzip.compress(assertions))

    write_exams(folder / "exams")
    copy("exams/dev.jsonl", "exam.jsonl")
    for split in "train", "dev":
        names = [
            f"{place}/{split}.{level}.jsonl"
            for place in ("RACE", "data/race")
            for level in ("middle", "high")
        ]
        copy("exams/dev.jsonl", *names)

    write_pmb(folder / "pmb")
    pmb = "data/pmb/3.0.0/en/gold"
    copy(
        "pmb/train.clf",
        "train.clf",
        "dev.clf",
        "predicted.clf",
        f"{pmb}/train.reconstructed.clf",
        f"{pmb}/dev.clf",
    )
    copy("pmb/train.conll", "train.conll", "dev.conll", f"{pmb}/train.conll")
    lines = (folder / "dev.clf").read_text().splitlines()
    write(
        "".join(line[4:] + "\n" for line in lines if line.startswith("%%%") and line.endswith(".")),
        "dev.raw",
        "short.txt",
    )
    run("positions", "dev.clf", "--words", "dev.conll", "-o", "output.relative")
    return folder


@pytest.fixture
def workspace(files, tmp_path):
    return shutil.copytree(files, tmp_path / "work")
