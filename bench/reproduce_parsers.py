"""The parsers and silver trees of Kobayashi 2023 and of Maekawa et al. 2024, on GUM 9 with gold EDUs."""

from collections import Counter
from pathlib import Path

from gum import Json
from study import Study, documents_in, print_row, with_interval

NEW_GENRES = "court", "essay", "letter", "podcast"
SYNTAX = "--without", "coreference", "--to", "json"
# Less training on gold, for the many arms with silver trees and for their control.
SHORT: Json = {"training.epochs": 4, "training.encoder_rate": 1e-4, "training.head_rate": 5e-4}
TOP_DOWN: dict[str, Json] = {
    "d2e": {},
    "d2s2e": {"sizes.models": 2},
    "d2p2s2e": {"sizes.models": 3},
    "constrained": {"sizes.levels": 3},
    "no-silver": {"sizes.levels": 3} | SHORT,
}
SILVER = "dt", "adt", "ast-quarter", "ast"
ENSEMBLES = {"ast-ensemble": ("ast", "ast-1", "ast-2"), "hierarchies": ("d2e", "d2s2e", "d2p2s2e")}
# Each arm, and the one that it is tested against.
ARMS = {
    "majority": "majority",
    "svm": "majority",
    "shift-reduce": "svm",
    "llm": "shift-reduce",
    **dict.fromkeys(TOP_DOWN, "d2e"),
    "hierarchies": "d2p2s2e",
    **dict.fromkeys(SILVER, "no-silver"),
    "ast-ensemble": "ast",
    "ast-long": "constrained",
}


def gold(study: Study, part: str) -> Path:
    """Raw text with trees, but without the gold syntax, which the SVM would use."""
    files = study.gum_files("gum-v9", part)
    if part == "new":
        files = [one for one in study.gum_files("gum", "dev", "test") if one.stem.split("_")[1] in NEW_GENRES]
    documents = study.printed("convert", *files, "--relations", "rstdt18", "--to", "json")
    kept = "format", "id", "text", "paragraphs", "sentences", "edus", "rst"
    return study.written(f"gold-{part}.jsonl", ({key: one[key] for key in kept} for one in documents))


def right_branching(study: Study, part: str) -> Path:
    """Every node has the label that is commonest in train."""
    nodes = (node for document in documents_in(gold(study, "train")) for node in document["rst"])
    later = Counter(
        (node["role"], node["relation"]) for node in nodes if node.get("relation", "span") != "span"
    )
    (role, relation), _ = later.most_common(1)[0]
    first = {"role": "nucleus", "relation": relation if role == "nucleus" else "span"}
    documents = documents_in(gold(study, part))
    for document in documents:
        last = len(document["edus"]) - 1
        tree = document["rst"] = [{"first": 0, "last": last, "role": "root"}]
        for edu in range(last):
            tree.append({"first": edu, "last": edu, "parent": 2 * edu, **first})
            tree.append(
                {"first": edu + 1, "last": last, "parent": 2 * edu, "role": role, "relation": relation}
            )
    return study.written(f"majority-{part}.jsonl", documents)


def silver(study: Study, arm: str) -> Path:
    """A corpus of four SVMs' trees for every fifth unlabelled text."""
    if (study.work / f"{arm}-corpus/trees.jsonl").exists():
        return study.work / f"{arm}-corpus"
    texts = [
        one for path in sorted((study.corpora / "unlabelled").glob("*.jsonl")) for one in documents_in(path)
    ]
    chosen = study.written("texts.jsonl", texts[::5])
    parsed = study.made("parsed.jsonl", "graph", chosen, *SYNTAX)
    teachers = [
        study.made(
            f"trees-{seed}.jsonl", "parse", parsed, "--to", "json", "--model", model(study, f"svm-{seed}")
        )
        for seed in range(4)
    ]
    mode = arm.split("-")[0]
    trees = study.made(f"{mode}.jsonl", "agree", "--mode", mode, *teachers[: 1 if mode == "dt" else None])
    return study.written(
        f"{arm}-corpus/trees.jsonl", documents_in(trees)[:: 4 if "quarter" in arm else 1]
    ).parent


def model(study: Study, arm: str) -> Path:
    corpus = study.corpora / "gum-v9"
    family, _, seed = arm.rpartition("-") if arm[-1].isdigit() else (arm, "", "0")
    if family == "svm":
        for part in "train", "dev":
            study.made(f"words/{part}/all.jsonl", "graph", gold(study, part), *SYNTAX)
        return study.trained(f"svm-{seed}", "svm.toml", study.work / "words", {"seed": seed})
    if arm == "shift-reduce":
        return study.trained(arm, "shift-reduce.toml", corpus, {})
    if arm == "llm":
        # Nothing is chosen on dev, and scoring all of it is slow.
        unscored = {"data.leave_out": " ".join(file.stem for file in study.gum_files("gum-v9", "dev")[1:])}
        first = study.trained("llm-1", "llm-1.toml", corpus, unscored)
        return study.trained(arm, "llm-2.toml", corpus, unscored | {"start": f"{first}.run/fp32"})
    vectors = {"vectors.file": study.static_vectors()}
    if arm in TOP_DOWN:
        return study.trained(arm, "top-down.toml", corpus, vectors | TOP_DOWN[arm])
    trees = family.removesuffix("-long")
    start = study.trained(f"{trees}-pretrained", "top-down-silver.toml", silver(study, trees), vectors)
    settings = {"start": f"{start}.run/fp32", "seed": seed} | (SHORT if trees == family else {})
    return study.trained(arm, "top-down-tuned.toml", corpus, settings)


def predictions(study: Study, arm: str, part: str) -> Path:
    if arm == "majority":
        return right_branching(study, part)
    if (output := study.work / f"{arm}-{part}.jsonl").exists():
        return output
    models = ",".join(str(model(study, member)) for member in ENSEMBLES.get(arm, [arm]))
    return study.made(output.name, "parse", gold(study, part), "--model", models, "--to", "json")


def main() -> None:
    study = Study(__doc__, ARMS)
    for arm in study.arms or ARMS:
        test, new = predictions(study, arm, "test"), predictions(study, arm, "new")
        if study.arms:
            continue
        baseline = predictions(study, ARMS[arm], "test")
        options = "--split", "test", "--relations", "rstdt18", "--baseline", str(baseline)
        scores = study.scores("rst", study.corpora / "gum-v9", test, *options)
        full = scores["full"]
        print_row(
            [
                arm,
                *(scores[measure]["f1"] for measure in ("span", "nuclearity", "relation")),
                with_interval(full, "f1"),
                *(scores["dependencies"][measure]["f1"] for measure in ("uas", "las")),
                scores["rst_parseval"]["full"]["f1"],
                f"{full['difference']:+.1f} on {ARMS[arm]}, p {full['p']:.3f}",
                with_interval(study.scores("rst", gold(study, "new"), new)["full"], "f1"),
            ]
        )


if __name__ == "__main__":
    main()
