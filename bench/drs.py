"""Measures DRS scoring against Counter's recorded runs and against Smatch (PyPI), and position tokens."""

import argparse
import json
import random
import re
import statistics
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any

import smatch
from convert import cpu_seconds

SYNSET = re.compile(r".+\.[nvar]\.\d\d")
INDEX = re.compile(r"[-+<>]\d+")


def run(danwa: str, *arguments: str | Path, stdin: str = "") -> str:
    command = [danwa, *map(str, arguments)]
    return subprocess.run(command, input=stdin, capture_output=True, encoding="utf-8", check=True).stdout


def score(danwa: str, gold: Path, predicted: Path, runs: int = 1) -> tuple[Any, float]:
    """The scores, and the median CPU seconds of the whole program."""
    seconds = []
    for _ in range(runs):
        start = cpu_seconds()
        output = run(danwa, "eval", "drs", gold, predicted, "--json", "--threads", "1")
        seconds.append(cpu_seconds() - start)
    return json.loads(output), statistics.median(seconds)


def against_counter(danwa: str, pmb: Path) -> None:
    for file in sorted(pmb.glob("oracle/*.counts.tsv")):
        name = file.name.removesuffix(".counts.tsv")
        split, system = name.split(".", 1)
        gold, predicted = pmb / f"3.0.0/en/gold/{split}.clf", pmb / f"outputs/3.0.0/en/{split}/{system}.clf"
        scores, seconds = score(danwa, gold, predicted, runs=9)
        rows = [[int(cell) for cell in row.split()[1:]] for row in file.read_text().splitlines()[1:]]
        equal = sum(ours == theirs for ours, theirs in zip(scores["by_drs"], rows, strict=True))
        words = (pmb / f"oracle/{name}.counter-output.txt").read_text().split()
        theirs = float(words[-3]) + float(words[-1])
        print(
            f"{name:24} F1 {scores['f1']:.1f}, {equal} of {len(rows)} DRSs as Counter; "
            f"{seconds:.3f} s against {theirs:.1f} s, {theirs / seconds:.0f}x"
        )


def penman(sbn: str) -> str:
    """SBN as Smatch reads it. Like the PMB's script, this leaves out what the first root does not reach."""
    labels, arcs = {"b0": "box"}, dict[str, list[tuple[str, str]]]()
    box, synset = 0, -1
    tokens = iter(re.findall(r'"[^"]*"|\S+', sbn))
    for token in tokens:
        if SYNSET.fullmatch(token):
            synset += 1
            labels[f"s{synset}"] = token
            arcs.setdefault(f"b{box}", []).append(("member", f"s{synset}"))
            continue
        source, target = f"s{synset}", next(tokens)
        if not INDEX.fullmatch(target):
            target = '"' + target.strip("\"'") + '"'
        elif token.isupper() and len(token) > 3:
            box += 1
            labels[f"b{box}"] = "box"
            source, target = f"b{box - int(target[1:])}", f"b{box}"
        elif target[0] in "<>":
            target = f"b{box + int(target.replace('<', '-').replace('>', '+'))}"
        else:
            target = f"s{synset + int(target)}"
        role = re.sub("^(Attribute|Colour|Content|Instance|Part|Sub)Of$", r"\1-of", token)
        if source != target:
            arcs.setdefault(source, []).append((role, target))

    def spell(node: str) -> str:
        if node not in labels:
            return node
        head = f'({node} / "{labels.pop(node)}"'
        return head + "".join(f" :{role} {spell(target)}" for role, target in arcs.get(node, [])) + ")"

    entered = {target for leaving in arcs.values() for _, target in leaving}
    return spell(next(node for node in labels if node not in entered))


def triples(sbn: str, prefix: str) -> tuple[list[Any], ...]:
    graph = smatch.amr.AMR.parse_AMR_line(penman(sbn))
    graph.rename_node(prefix)
    instances, attributes, relations = graph.get_triples()
    return instances, [triple for triple in attributes if triple[0] != "TOP"], relations


def against_smatch(danwa: str, pmb: Path, folder: Path) -> None:
    """No parser's SBN is at hand, so 30% of the gold synsets and roles are changed."""
    draw = random.Random(0).random

    def changed(found: re.Match[str]) -> str:
        return found[0] if draw() > 0.3 else "entity.n.01" if "." in found[0] else "Theme"

    for name in "dev", "test-long":
        source = pmb / f"5.1.0/en/gold/{name}.sbn"
        faulty = {one["drs"] for one in score(danwa, source, source)[0]["ill_formed"]}
        blocks = source.read_text(encoding="utf-8").strip().split("\n\n")
        gold = [block.splitlines()[2] for number, block in enumerate(blocks, 1) if number not in faulty]
        predicted = [re.sub(r"\S+\.[nvar]\.\d\d|[A-Z][a-z][\w-]+(?= [-+]\d)", changed, line) for line in gold]
        for side, lines in ("gold", gold), ("predicted", predicted):
            (folder / f"{side}.sbn").write_text("\n".join(lines), encoding="utf-8")
        scores, seconds = score(danwa, folder / "gold.sbn", folder / "predicted.sbn", runs=5)

        start, sizes, gains = time.process_time(), 0, []
        for ours, one, other in zip(scores["by_drs"], predicted, gold, strict=True):
            produced, expected = triples(one, "a"), triples(other, "b")
            gains.append(ours[0] - smatch.get_best_match(*produced, *expected, "a", "b")[1])
            smatch.match_triple_dict.clear()
            sizes += ours[1:] == [sum(map(len, produced)), sum(map(len, expected))]
        theirs = time.process_time() - start
        print(
            f"SBN {name:10} {len(gold)} DRSs, {sizes} with Smatch's sizes, "
            f"{sum(g > 0 for g in gains)} with more matched, {sum(g < 0 for g in gains)} with fewer, "
            f"exact: {scores['exact']}; "
            f"{seconds:.3f} s against {theirs:.1f} s, {theirs / seconds:.0f}x"
        )


def position_tokens(danwa: str, pmb: Path, folder: Path) -> None:
    gold = pmb / "3.0.0/en/gold"
    files = {"train": gold / "train.reconstructed.clf", "dev": gold / "dev.clf"}
    known = dict[str, set[str]]()
    for split, file in files.items():
        options: list[str | Path] = ["--words", gold / f"{split}.conll", "--train", files["train"]]
        options += ["--train-words", gold / "train.conll"]
        forms = {
            "relative": run(danwa, "convert", file, "--to", "relative"),
            "positions": run(danwa, "positions", file, *options),
        }
        run(
            danwa,
            "positions",
            "-",
            "--restore",
            *options,
            "-o",
            folder / "back.clf",
            stdin=forms["positions"],
        )
        print(f"{split}: round trip F1 {score(danwa, file, folder / 'back.clf')[0]['f1']:.2f}")
        for form, text in forms.items():
            tokens = text.split()
            seen = known.setdefault(form, set(tokens))
            unseen = sum(token not in seen for token in tokens)
            print(f"  {form:9} {len(set(tokens)):5} kinds of token; {unseen} tokens are not in train")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--danwa", required=True, help="the program")
    parser.add_argument("--corpora", required=True, type=Path, help="the folder that holds pmb/")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        against_counter(args.danwa, args.corpora / "pmb")
        against_smatch(args.danwa, args.corpora / "pmb", Path(folder))
        position_tokens(args.danwa, args.corpora / "pmb", Path(folder))


if __name__ == "__main__":
    main()
