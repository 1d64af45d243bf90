"""The parser of Kurosawa and Yanaka 2023 with and without position tokens, on PMB 3.0.0 gold."""

import resource
import subprocess
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from gum import ROOT
from study import Study, documents_in, print_row, with_interval

ARMS = "numbers", "none"
GOLD = "pmb/3.0.0/en/gold"


def cost_of_training(study: Study, arm: str) -> dict[str, float]:
    """Of 50 steps on one core, the start included."""
    recipe = [
        ROOT / "recipes/drs-paper.toml",
        "--corpus",
        study.corpora / GOLD,
        "--set",
        f"drs.positions={arm}",
    ]
    with tempfile.TemporaryDirectory() as scratch:
        options = "--threads", "1", "--max-steps", "50", "-o", f"{scratch}/model"
        subprocess.run(
            [study.program, "train", *map(str, recipe), *options], stdout=subprocess.DEVNULL, check=True
        )
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return {"seconds": used.ru_utime + used.ru_stime, "megabytes": used.ru_maxrss * 1024 / 1e6}


def parsed(study: Study, arm: str) -> Path:
    output = study.work / f"{arm}.json"
    if output.exists():
        return output
    model = study.trained(arm, "drs-paper.toml", study.corpora / GOLD, {"drs.positions": arm})
    return study.made(output.name, "drs", study.corpora / GOLD / "test.raw", "--lines", "--model", model)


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
        with ProcessPoolExecutor(1) as apart:  # So that it has no other children.
            cost = apart.submit(cost_of_training, study, name).result().values() if name in ARMS else ()
        print_row([name, with_interval(scores, "f1"), len(scores["ill_formed"]), *cost])


if __name__ == "__main__":
    main()
