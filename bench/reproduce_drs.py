"""The parser of Kurosawa and Yanaka 2023 with and without position tokens, on PMB 3.0.0 gold."""

import resource
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from study import Study, documents_in, print_row, with_interval

ARMS = "numbers", "none"
GOLD = "pmb/3.0.0/en/gold"


def cost_of_training(study: Study, arm: str) -> dict[str, float]:
    study.trained(arm, "drs-paper.toml", study.corpora / GOLD, {"drs.positions": arm})
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return {"minutes": (used.ru_utime + used.ru_stime) / 60, "megabytes": used.ru_maxrss * 1024 / 1e6}


def parsed(study: Study, arm: str) -> Path:
    if not (study.work / f"{arm}-cost.jsonl").exists():
        with ProcessPoolExecutor(1) as apart:  # So that it has no other children.
            study.written(f"{arm}-cost.jsonl", [apart.submit(cost_of_training, study, arm).result()])
    return study.made(
        f"{arm}.json", "drs", study.corpora / GOLD / "test.raw", "--lines", "--model", study.work / arm
    )


def unrestored(study: Study, kind: str) -> Path:
    """Without the words that position tokens gave: type C are the concepts, and type D the values."""
    (document,) = documents_in(parsed(study, "numbers"))
    for clause in (clause for drs in document["drs"] for clause in drs["clauses"] if "words" in clause):
        if clause["fields"][2].startswith('"') == (kind == "C"):
            clause["fields"][1 if kind == "C" else 3] = "position" if kind == "C" else '"position"'
    return study.written(f"without-{kind}.json", [document])


def main() -> None:
    study = Study(__doc__, ARMS)
    outputs = {arm: parsed(study, arm) for arm in study.arms or ARMS}
    if study.arms:
        return
    for name, output in (outputs | {f"without {kind}": unrestored(study, kind) for kind in "CD"}).items():
        scores = study.scores("drs", study.corpora / GOLD / "test.clf", output)
        cost = documents_in(study.work / f"{name}-cost.jsonl")[0].values() if name in ARMS else ()
        print_row([name, with_interval(scores, "f1"), len(scores["ill_formed"]), *cost])


if __name__ == "__main__":
    main()
