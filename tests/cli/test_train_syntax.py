"""`danwa train` for the task syntax."""

import json
import re

import pytest
from tiny_training import write_dependencies


@pytest.fixture(scope="module")
def train(danwa, syntax_model):
    return lambda *settings, options=(), status=0: danwa(
        *("train", "recipe.toml", "--threads", 1, *options),
        *(word for setting in settings for word in ("--set", setting)),
        cwd=syntax_model.parent,
        status=status,
    )


def manifest_of(model):
    return json.loads((model / "manifest.json").read_text())


def strip_entities(folder):
    for file in folder.glob("*/*.conllu"):
        file.write_text(re.sub(r"Entity=\S*", "_", file.read_text()))


def test_it_learns_every_layer_from_raw_text(syntax_model):
    manifest = manifest_of(syntax_model)
    measures = ["words", "sentences", "upos", "lemmas", "uas", "las", "mentions", "conll"]
    assert manifest["scores"] == {f"dev.raw_text.{measure}": 100 for measure in measures}
    assert {"lemma:lower\tft\tave", "relation:advcl", "entity:place"} <= set(manifest["labels"])


def test_an_adapter_takes_an_extra_corpus_in_turns_and_resumes_exactly(train, syntax_model):
    folder = syntax_model.parent
    write_dependencies(folder / "extra", documents=10)
    strip_entities(folder / "extra")
    settings = ["data.extra=extra", "data.extra_share=0.5", "training.epochs=2", "encoder.adapter_rank=4"]
    assert "step 58/58" in train("output=whole", *settings).stdout
    train("output=broken", *settings, options=["--max-steps", 31])
    train("output=broken", *settings)
    whole, broken = (manifest_of(folder / name) for name in ("whole", "broken"))
    assert whole["checksums"] == broken["checksums"]
    assert [treebank["name"] for treebank in whole["treebanks"]] == ["dependencies", "extra"]


def test_a_treebank_without_entities_gives_a_model_without_coreference(train, syntax_model):
    write_dependencies(syntax_model.parent / "bare", documents=8)
    strip_entities(syntax_model.parent / "bare")
    log = train("output=plain", "data.corpus=bare", "training.epochs=1", "training.passage_words=1").stdout
    assert "no coreference" in log and "LAS" in log and "CoNLL" not in log


def test_bad_recipes_are_refused(train):
    assert "four margins" in train("output=bad", "sizes.margin=8", status=1).stderr
    assert "is not for the task syntax" in train("output=bad", "start=syntax", status=1).stderr
    assert "must be rst or syntax or" in train("task=tags", status=1).stderr
