"""The table of Kishimoto et al. 2018, by 10-fold cross-validation on the implicit relations of GDTB train."""

import shutil
from collections import Counter
from pathlib import Path

from gum import Json
from study import Study, documents_in, print_row, with_interval

FOLDS = 10
WORDNET = Path("/usr/share/wordnet")
# The recurrence, whether there is coreference, the source of knowledge, and the neighbours of a word.
ARMS = {
    "feed-forward": ("none", "no", "", 0),
    "gru": ("forward", "no", "", 0),
    "coreference": ("forward", "yes", "", 0),
    "conceptnet": ("forward", "no", "conceptnet", 0),
    "both": ("forward", "yes", "conceptnet", 0),
    "expansion": ("forward", "yes", "conceptnet", 10),
    "bidirectional": ("both", "yes", "conceptnet", 10),
    "wordnet": ("forward", "yes", "wordnet", 0),
}


def split(study: Study, name: str) -> Path:
    """GDTB's implicit relations, with the entities that the model `syntax` finds."""
    documents = study.printed("convert", *study.gum_files("gum", name), "--to", "json")
    for document in documents:
        document["relations"] = [
            one for one in document["relations"] if one["type"] == "Implicit" and one["senses"]
        ]
    kept = "format", "id", "text", "paragraphs", "sentences", "relations"
    bare = study.written(
        f"bare-{name}.jsonl", ({key: one[key] for key in kept} for one in documents if one["relations"])
    )
    return study.made(f"{name}.jsonl", "graph", bare, "--without", "mini_hub,rst", "--to", "json")


def predictions(study: Study, arm: str, train: list[Json]) -> Path:
    recurrence, coreference, source, neighbours = ARMS[arm]
    sources = {"conceptnet": study.corpora / "knowledge/conceptnet/english-triples.tsv", "wordnet": WORDNET}
    settings = {
        "vectors.file": study.static_vectors(),
        # The paper's 600 and 10 take four times as long.
        "sizes.hidden": 200,
        "sizes.part": 4,
        "data.dev": "dev.jsonl",
        "mage.recurrence": recurrence,
        "knowledge.coreference": coreference,
        "knowledge.index": study.made(f"{source}.index", "knowledge", sources[source]) if source else "",
        "knowledge.neighbours": neighbours,
    }
    labelled = []
    for fold in range(FOLDS):
        name = f"{arm}-{fold}"
        rest = study.written(f"train-{fold}.jsonl", (one for i, one in enumerate(train) if i % FOLDS != fold))
        held = study.written(f"held-{fold}.jsonl", train[fold::FOLDS])
        if not (study.work / f"{name}.jsonl").exists():
            model = study.trained(name, "mage-gru.toml", study.work, settings | {"data.train": rest.name})
            study.made(f"{name}.jsonl", "relations", "--pairs", held, "--model", model)
            for folder in model, f"{model}.run":
                shutil.rmtree(folder)
        labelled += documents_in(study.work / f"{name}.jsonl")
    return study.written(f"{arm}.jsonl", labelled)


def majority(study: Study, train: list[Json]) -> Path:
    senses = (
        ".".join(one["senses"][0].split(".")[:2]) for document in train for one in document["relations"]
    )
    commonest = {"senses": [Counter(senses).most_common(1)[0][0]]}
    labelled = (one | {"relations": [relation | commonest for relation in one["relations"]]} for one in train)
    return study.written("majority.jsonl", labelled)


def main() -> None:
    study = Study(__doc__, ARMS)
    gold = split(study, "train")
    split(study, "dev")
    train = documents_in(gold)
    outputs = {"majority": majority(study, train)} | {
        arm: predictions(study, arm, train) for arm in study.arms or ARMS
    }
    for arm in [] if study.arms else outputs:
        rows = [
            study.scores("relations", gold, outputs[arm], "--baseline", outputs[other])["all"]
            for other in ("majority", "gru")
        ]
        leads = (f"{row['difference']:+.1f}, p {row['p']:.3f}" for row in rows)
        print_row([arm, with_interval(rows[0], "accuracy"), rows[0]["macro_f1"], *leads])


if __name__ == "__main__":
    main()
