"""The ablation of Kosaka et al. on RACE-middle."""

from pathlib import Path

from gum import Json
from study import Study, print_row, with_interval

ARMS: dict[str, Json] = {
    "none": {},
    "dependencies": {"graph.layer": "rgcn", "graph.without": "next,hub,coreference,mini_hub,rst"},
    "level-1": {"graph.layer": "rgcn", "graph.without": "rst"},
    "rst": {"graph.layer": "rgcn"},
    "gat": {"graph.layer": "gat"},
}


def answers(study: Study, arm: str) -> Path:
    race = study.corpora / "race"
    if (output := study.work / f"{arm}.jsonl").exists():
        return output
    if ARMS[arm]:
        for split in "train", "dev", "test":
            name = f"{split}.middle.jsonl"
            study.made(f"race/{name}", "graph", race / name, "--text-field", "article", "--to", "json")
        race = study.work / "race"
    model = study.trained(arm, "reader-1.toml", race, ARMS[arm])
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
