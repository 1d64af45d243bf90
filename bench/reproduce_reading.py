"""The ablation of Kosaka et al. on RACE-middle."""

from pathlib import Path

from gum import Json
from study import Study, documents_in, print_row, with_interval

ARMS: dict[str, Json] = {
    "none": {"graph.layer": "none"},
    "dependencies": {"graph.layer": "rgcn", "graph.without": "next,hub,coreference,mini_hub,rst"},
    "level-1": {"graph.layer": "rgcn", "graph.without": "rst"},
    "rst": {"graph.layer": "rgcn"},
    "gat": {"graph.layer": "gat"},
}


def graphs(study: Study) -> Path:
    """A folder with those of dev, of test, and of the first half of train."""
    race = study.corpora / "race"
    train = documents_in(race / "train.middle.jsonl")
    half = study.written("half.jsonl", train[: len(train) // 2])
    for file in half, race / "dev.middle.jsonl", race / "test.middle.jsonl":
        study.made(f"race/{file.name}", "graph", file, "--text-field", "article", "--to", "json")
    return study.work / "race"


def answers(study: Study, arm: str) -> Path:
    if (output := study.work / f"{arm}.jsonl").exists():
        return output
    start, race = study.trained("start", "reader-1.toml", study.corpora / "race", {}), graphs(study)
    settings = {"start": f"{start}.run/fp32", "data.train": "half.jsonl"}
    model = study.trained(arm, "reader-2.toml", race, ARMS[arm] | settings)
    return study.made(output.name, "answer", race / "test.middle.jsonl", "--model", model)


def main() -> None:
    study = Study(__doc__, ARMS)
    outputs = {arm: answers(study, arm) for arm in study.arms or ARMS}
    for arm in [] if study.arms else ARMS:
        gold = study.corpora / "race/test.middle.jsonl"
        row = study.scores("answers", gold, outputs[arm], "--baseline", outputs["none"])
        print_row([arm, with_interval(row, "accuracy"), f"{row['difference']:+.1f}", f"{row['p']:.2f}"])


if __name__ == "__main__":
    main()
