"""`danwa train` on a tiny random encoder and a made-up treebank."""

import json
import shutil
import signal
import subprocess

import numpy as np
import pytest
from safetensors.numpy import load_file
from tiny_training import write_encoder, write_treebank

RECIPE = """
output = "model"
seed = 3
[encoder]
name = "encoder"
[data]
corpus = "treebank"
[sizes]
window = 32
margin = 4
edu = 32
hidden = 32
product = 8
[training]
epochs = 2
warmup_steps = 5
encoder_rate = 3e-3
head_rate = 1e-2
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("training")
    write_encoder(folder / "encoder")
    write_treebank(folder / "treebank", {"because": "cause", "if": "condition"})
    (folder / "recipe.toml").write_text(RECIPE)
    return folder


@pytest.fixture(scope="module")
def train(danwa, folder):
    return lambda *args, **options: danwa(
        "train", "recipe.toml", "--threads", 1, *args, cwd=folder, **options
    )


@pytest.fixture(scope="module")
def log(train):
    return train().stdout


def weights_of(model):
    return (model / "weights.safetensors").read_bytes()


def relations_found(danwa, model, *options):
    text = "We left because it rained. They sang if the bus came."
    parsed = json.loads(danwa("parse", "--model", model, "--to", "json", *options, stdin=text).stdout)
    assert [text[edu["start"] : edu["end"]] for edu in parsed["edus"]][:2] == [
        "We left",
        "because it rained.",
    ]
    return [node["relation"] for node in parsed["rst"] if node["role"] == "satellite"]


def test_it_learns_and_reports_each_epoch(danwa, folder, log):
    epochs = [line for line in log.splitlines() if line.startswith("epoch")]
    assert len(epochs) == 2 and "left" in epochs[0] and "Full" in epochs[0] and "Full" in log.splitlines()[-1]
    manifest = json.loads(danwa("model", "info", folder / "model").stdout)
    assert manifest["labels"] == ["NS:cause", "NS:condition", "NN:list"]
    assert manifest["scores"]["dev.raw_text.segmentation"] == 100
    assert relations_found(danwa, folder / "model") == ["cause", "condition"]
    assert not (folder / "model.run/checkpoint.safetensors").exists()


def test_a_resumed_run_equals_an_unbroken_one(train, folder, log):
    assert "stopped at step 7 of 50" in train("-o", "resumed", "--max-steps", 7).stdout
    assert not (folder / "resumed/manifest.json").exists()
    assert "another recipe" in train("-o", "resumed", "--set", "training.epochs=3", status=1).stderr
    train("-o", "resumed", "--max-steps", 18)
    assert "resuming after step 25" in train("-o", "resumed").stdout
    assert weights_of(folder / "resumed.run/fp32") == weights_of(folder / "model.run/fp32")
    assert weights_of(folder / "resumed") == weights_of(folder / "model")


@pytest.mark.parametrize("sent", [signal.SIGINT, signal.SIGKILL])
def test_a_killed_run_goes_on_to_the_same_model(build, train, folder, log, sent):
    command = [build / "bin/danwa", "train", "recipe.toml", "--threads", "1", "--checkpoint-seconds", "0"]
    with subprocess.Popen(
        [*command, "-o", sent.name], cwd=folder, stdout=subprocess.PIPE, text=True
    ) as process:
        next(line for line in process.stdout if line.startswith("epoch 1/"))
        process.send_signal(sent)
        process.communicate()
    train("-o", sent.name)
    assert weights_of(folder / sent.name) == weights_of(folder / "model")


def test_the_seed_matters_and_bf16_learns_too(danwa, train, folder, log):
    train("-o", "seeded", "--set", "seed=4")
    assert weights_of(folder / "seeded") != weights_of(folder / "model")
    train("-o", "half", "--set", "training.precision=bf16")
    assert relations_found(danwa, folder / "half") == ["cause", "condition"]


def test_it_starts_from_a_bundle_and_learns_other_relations(danwa, folder, log):
    write_treebank(folder / "other", {"because": "cause", "if": "Voraussetzung"})
    recipe = 'start = "model"\n[training]\nepochs = 2\nwarmup_steps = 5\nhead_rate = 1e-2\n'
    (folder / "further.toml").write_text(recipe)
    danwa("train", "further.toml", "--corpus", "other", "-o", "further", "--threads", 1, cwd=folder)
    assert relations_found(danwa, folder / "further") == ["cause", "Voraussetzung"]


def test_the_result_can_be_averaged_with_the_start(danwa, folder, log):
    (folder / "again.toml").write_text('start = "model.run/fp32"\n[training]\nepochs = 1\n')
    for name, share in (("far", 0), ("near", 0.75)):
        options = ["--corpus", "treebank", "--set", f"training.start_share={share}", "--threads", 1]
        danwa("train", "again.toml", "-o", name, *options, cwd=folder)
    start, far, near = (
        load_file(folder / f"{name}.run/fp32/weights.safetensors")["edus.projection.weight"]
        for name in ("model", "far", "near")
    )
    assert np.abs(far - start).max() > 1e-3
    np.testing.assert_allclose(near, 0.75 * start + 0.25 * far, atol=1e-6)


def test_each_treebank_keeps_its_own_relations(danwa, train, folder):
    write_treebank(folder / "german", {"because": "Grund", "if": "Bedingung"})
    tables = (
        '[[treebank]]\nfolder = "treebank"\n[[treebank]]\nfolder = "german"\nlanguage = "de"\nshare = 2\n'
    )
    (folder / "two.toml").write_text(RECIPE.replace("epochs = 2", "epochs = 3\nleast_edus = 12") + tables)
    done = danwa("train", "two.toml", "--corpus", ".", "-o", "two", "--threads", 1, cwd=folder)
    assert "german, 5 documents; predicted EDUs: Seg 100.0" in done.stdout
    assert relations_found(danwa, folder / "two") == ["cause", "condition"]
    assert relations_found(danwa, folder / "two", "--language", "de") == ["Grund", "Bedingung"]
    assert relations_found(danwa, folder / "two", "--treebank", "german") == ["Grund", "Bedingung"]
    refused = danwa("parse", "--model", folder / "two", "--treebank", "gum", stdin="So.", status=2)
    assert "treebank, german" in refused.stderr


def test_documents_are_left_out_by_the_start_of_their_ids(train):
    done = train("-o", "fewer", "--set", "data.leave_out=1 29", "--max-steps", 1)
    assert "14 training documents" in done.stdout and "4 dev documents" in done.stdout


def test_a_student_learns_from_a_teacher_and_text_alone(danwa, train, folder, log):
    # Its own treebank has the relations the other way round, and no share.
    write_treebank(folder / "swapped", {"because": "condition", "if": "cause"})
    keys = [
        "teacher.model=model",
        "teacher.text=treebank/train",
        "teacher.cache=lessons",
        "data.share=0",
        "training.epochs=3",
    ]
    options = ["--corpus", "swapped", *(word for key in keys for word in ("--set", key))]
    train("-o", "student", *options)
    assert relations_found(danwa, folder / "student") == ["cause", "condition"]
    lessons = sorted(folder.glob("lessons/*/*"))
    assert len(lessons) == 25
    lessons[0].write_bytes(lessons[0].read_bytes()[:-4] + b"1234")
    stamp = lessons[1].stat().st_mtime_ns
    train("-o", "student2", *options)
    assert weights_of(folder / "student2") == weights_of(folder / "student")
    assert lessons[1].stat().st_mtime_ns == stamp
    train("-o", "student3", *options, "--set", "teacher.vector_weight=0")
    assert relations_found(danwa, folder / "student3") == ["cause", "condition"]


def test_an_adapter_is_merged_with_its_encoder_and_cached(danwa, train, folder, tmp_path, monkeypatch):
    cache, encoder = tmp_path / "cache", shutil.copytree(folder / "encoder", tmp_path / "encoder")
    monkeypatch.setenv("DANWA_CACHE", str(cache))
    options = ["--set", "encoder.adapter_rank=4", "--set", f"encoder.name={encoder}"]
    train("-o", "adapter", *options)
    train("-o", "adapter2", *options, "--max-steps", 9)
    train("-o", "adapter2", *options)
    adapter = folder / "adapter"
    assert weights_of(folder / "adapter2") == weights_of(adapter)
    stored = load_file(adapter / "weights.safetensors")
    assert stored["encoder.layer.0.up.weight.up"].dtype == np.int8
    assert not {"encoder.words", "encoder.layer.0.up.weight"} & stored.keys()
    assert relations_found(danwa, adapter) == ["cause", "condition"]

    (merged,) = cache.glob("merged/*/weights.safetensors")
    whole = merged.read_bytes()
    base, weights = load_file(encoder / "model.safetensors"), load_file(merged)
    down, up = (
        stored[name] * stored[f"{name}.scales"].T
        for name in sorted(stored)
        if name.endswith(("up.weight.down", "up.weight.up"))
    )
    expected = base["encoder.layer.0.intermediate.dense.weight"] + 2 * up.T @ down
    np.testing.assert_allclose(weights["encoder.layer.0.up.weight"], expected, atol=1e-6)

    merged.write_bytes(whole[:1000])
    danwa("model", "pull", adapter)
    assert merged.read_bytes() == whole
    moved = encoder.rename(tmp_path / "moved")
    assert relations_found(danwa, adapter) == ["cause", "condition"]

    shutil.rmtree(cache)
    monkeypatch.setenv("DANWA_ENCODERS", str(tmp_path / "copies"))
    copy = shutil.copytree(moved, tmp_path / "copies/encoder")
    assert relations_found(danwa, adapter) == ["cause", "condition"]
    shutil.rmtree(cache)
    (copy / "model.safetensors").write_bytes((moved / "model.safetensors").read_bytes()[:-4] + b"1234")
    assert "model.safetensors" in danwa("model", "pull", adapter, status=1).stderr


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("epochs = 2", "epoch = 2", "bad.toml:15: training.epoch is not a key"),
        ("epochs = 2", "epochs = 0", "bad.toml:15: training.epochs must be a number from 1"),
        ("seed = 3", "seed = ", "bad.toml:3: "),
        ("window = 32", "window = 64", "positions"),
        ('corpus = "treebank"', 'corpus = "nowhere"', "nowhere"),
        ('output = "model"', 'output = "encoder"', "choose another folder"),
    ],
)
def test_a_bad_recipe_names_the_fault(danwa, folder, old, new, message):
    (folder / "bad.toml").write_text(RECIPE.replace(old, new))
    assert message in danwa("train", "bad.toml", cwd=folder, status=1).stderr


def test_without_danwa_torch_the_error_says_how_to_build_it(build, tmp_path):
    program = shutil.copy(build / "bin/danwa", tmp_path)
    done = subprocess.run(
        [program, "train", "x.toml"], capture_output=True, text=True, env={"PATH": str(tmp_path)}
    )
    assert done.returncode == 1 and "make torch" in done.stderr
