"""Made-up corpora of discourse relations and of DRSs, in the words of tiny_training.py."""

import json
import random

from tiny_training import CLAUSES

SENSES = {"because": "Contingency.Cause.Reason", "if": "Contingency.Condition.Arg2-as-cond"}
RELATIONS_RECIPE = """
task = "relations"
output = "relations"
[encoder]
name = "encoder"
[data]
corpus = "pairs"
train = "train.jsonl"
dev = "dev.jsonl"
[sizes]
window = 32
margin = 6
hidden = 32
unit = 32
[training]
epochs = 6
encoder_rate = 3e-3
head_rate = 1e-2
[noise]
mask = 0
"""
DRS_RECIPE = """
task = "drs"
output = "drs"
[data]
corpus = "pmb"
train = "train.clf"
tags = "train.conll"
dev = "train.clf"
[sizes]
word = 32
hidden = 64
hashes = 256
[training]
epochs = 25
sentences = 4
head_rate = 1e-2
[noise]
mask = 0
"""
VERBS = {"left": "leave", "came": "come", "sang": "sing", "shut": "shut"}


def implicit_sense(clause):
    return "Contingency.Cause.Reason" if clause == "it rained" else "Expansion.Conjunction"


def write_relations(folder):
    """Sentences with a connective. Between two, the sense follows from how the second starts."""
    generator = random.Random(0)
    folder.mkdir()
    for name, count in (("train", 40), ("dev", 5)):
        lines = []
        for number in range(count):
            document = {
                "format": 1,
                "id": f"{name}{number}",
                "text": "",
                "sentences": [],
                "edus": [],
                "relations": [],
            }
            for _ in range(generator.randint(2, 4)):
                add_sentence(document, generator.choice(list(SENSES)), *generator.sample(CLAUSES, 2))
            lines.append(json.dumps(document) + "\n")
        (folder / f"{name}.jsonl").write_text("".join(lines))


def add_sentence(document, connective, main, other):
    spans = []
    for piece in main.capitalize(), connective, other + ".":
        spans.append({"start": len(document["text"]), "end": len(document["text"]) + len(piece)})
        document["text"] += piece + " "
    first, word, second = spans
    document["edus"] += [first, word | {"end": second["end"]}]
    document["sentences"].append(first | {"end": second["end"]})
    if len(document["sentences"]) > 1:
        before, own = document["sentences"][-2:]
        document["relations"].append(
            {"type": "Implicit", "senses": [implicit_sense(main)], "arg1": [before], "arg2": [own]}
        )
    parts = {"arg1": [first], "arg2": [second], "connective": [word]}
    document["relations"].append({"type": "Explicit", "senses": [SENSES[connective]], **parts})


def write_pmb(folder):
    """A name or a noun, and a verb."""
    folder.mkdir()
    clauses, table = "", ""
    subjects = ["Ann", "Bo", "Cy", "The bus", "The shop", "The cat"]
    for number, (subject, verb) in enumerate((subject, verb) for subject in subjects for verb in VERBS):
        noun = subject.removeprefix("The ")
        conditions = (
            [f'Name x1 "{noun.lower()}"', 'person "n.01" x1'] if noun == subject else [f'{noun} "n.01" x1']
        )
        clauses += f"%%% id p00/d{number:04}\n%%% {subject} {verb}.\nb1 REF x1\n"
        clauses += "".join(f"b1 {one}\n" for one in [*conditions, "PRESUPPOSITION b2"])
        clauses += f'b2 REF e1\nb2 Agent e1 x1\nb2 {VERBS[verb]} "v.01" e1\n\n'
        rows = (
            [(noun, noun.lower(), "PER")] if noun == subject else [("The", "the", "DEF"), (noun, noun, "CON")]
        )
        table += f"# newdoc id = p00/d{number:04}\n"
        table += (
            "".join("\t".join(row) + "\n" for row in [*rows, (verb, VERBS[verb], "EPS"), (".", ".", "NIL")])
            + "\n"
        )
    (folder / "train.clf").write_text(clauses)
    (folder / "train.conll").write_text(table)
