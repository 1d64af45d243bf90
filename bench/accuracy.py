"""A model's scores on GUM, with intervals: from raw text, on gold EDUs, by genre and, on dev, retyped."""

import json
import re
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path

import gum


def scores(danwa: Path, gold: list[gum.Json], predicted: list[gum.Json], *options: str) -> gum.Json:
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, name) for name in ("gold.jsonl", "predicted.jsonl")]
        for file, documents in zip(files, (gold, predicted), strict=True):
            file.write_text("".join(json.dumps(document) + "\n" for document in documents))
        result: gum.Json = json.loads(
            subprocess.check_output([danwa, "eval", "rst", *files, "--json", *options])
        )
        return result


def report(name: str, found: gum.Json) -> None:
    measures = (
        f"{key} {found[key]['f1']:.1f}" for key in ("segmentation", "span", "nuclearity", "relation", "full")
    )
    print(f"{name:20}", *measures, f"({found['full']['low']:.1f} to {found['full']['high']:.1f})")


def lower_cased(text: str) -> str:
    return "".join(character.lower()[0] for character in text)


def main() -> None:
    options = gum.read_arguments(__doc__)
    gold = gum.read_split(options.danwa, options.corpora / "gum", options.split)
    parsed = gum.parse(options.danwa, options.model, gold)
    report("raw text", scores(options.danwa, gold, parsed))
    report(
        "gold EDUs",
        scores(options.danwa, gold, gum.run(options.danwa, ["parse", "--model", options.model], gold)),
    )
    for genre in sorted({document["id"].split("_")[1] for document in gold}):
        wanted, found = (
            [document for document in side if f"_{genre}_" in document["id"]] for side in (gold, parsed)
        )
        report(f"  {genre}", scores(options.danwa, wanted, found))
    if options.split != "dev":
        return

    def retyped(change: Callable[[str], str]) -> list[gum.Json]:
        return gum.parse(options.danwa, options.model, [one | {"text": change(one["text"])} for one in gold])

    report("no paragraph breaks", scores(options.danwa, gold, retyped(lambda text: " ".join(text.split()))))
    report(
        "spaced punctuation",
        scores(options.danwa, gold, retyped(lambda text: re.sub(r"([^\w\s])", r" \1 ", text))),
    )
    lower_gold = [document | {"text": lower_cased(document["text"])} for document in gold]
    report("lower case", scores(options.danwa, lower_gold, retyped(lower_cased)))


if __name__ == "__main__":
    main()
