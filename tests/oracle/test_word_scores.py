"""danwa eval syntax and coref, against the UD scorer and scorch, on random analyses of one text."""

import io
import json
import random

import pytest
from scorch import scores
from udapi.core.document import Document
from udtools import udeval

SYNTAX = {"tokens": "Tokens", "sentences": "Sentences", "words": "Words", "upos": "UPOS", "xpos": "XPOS"}
SYNTAX |= {"features": "UFeats", "lemmas": "Lemmas", "uas": "UAS", "las": "LAS"}
COREF = {"muc": scores.muc, "b_cubed": scores.b_cubed, "ceaf_e": scores.ceaf_e}


def cut(rng, items, lengths):
    while items:
        length = rng.choice(lengths)
        yield items[:length]
        items = items[length:]


def words_of(rng, token):
    if rng.random() < 0.7:
        return [token]
    return (
        [token[0], token[1:]] if token[1:] and rng.random() < 0.5 else rng.choices(["a", "B", "b", "ab"], k=3)
    )


def analysis(rng, text):
    lines = []
    for tokens in cut(rng, list(cut(rng, text, [1, 2, 2, 2, 2, 2, 3])), [2, 3, 4]):
        number = 0
        for token in tokens:
            words = words_of(rng, token)
            if len(words) > 1:
                lines.append("\t".join([f"{number + 1}-{number + len(words)}", token, *"_" * 8]))
            for word in words:
                number += 1
                features = rng.choice(["_", "Typo=Yes", "Case=Nom|Typo=Yes", "Case=Nom"])
                head = max(number - rng.choice([1, 1, 2]), 1) if number > 1 else 0
                relation = rng.choice(["obj", "nmod", "nmod:poss"]) if head else "root"
                tags = [rng.choice("_lm"), rng.choice("XY"), rng.choice("_x"), features]
                lines.append("\t".join([str(number), word, *tags, str(head), relation, "_", "_"]))
        lines.append("")
    return "\n".join(lines) + "\n"


@pytest.mark.parametrize("seed", range(3))
def test_attachment_scores_are_the_ud_scorers(danwa, tmp_path, seed):
    rng = random.Random(seed)
    text = "".join(rng.choices("abé", k=3000))
    sides = {name: analysis(rng, text) for name in ("gold", "predicted")}
    for name, conllu in sides.items():
        (tmp_path / f"{name}.conllu").write_text(conllu)
    ours = json.loads(
        danwa("eval", "syntax", "gold.conllu", "predicted.conllu", "--json", cwd=tmp_path).stdout
    )
    theirs = udeval.evaluate(*(udeval.load_conllu(io.StringIO(side), "", {}) for side in sides.values()))
    for key, name in SYNTAX.items():
        expected = theirs[name].correct, theirs[name].gold_total, theirs[name].system_total
        assert (ours[key]["matched"], ours[key]["gold"], ours[key]["predicted"]) == expected, key
        assert 0 < ours[key]["f1"] < 100


WORDS = 400


def entities_of(rng):
    """Mentions as (first, last, head). Each lies within two words, and has them to itself."""
    entities = [set() for _ in range(45)]
    for start in range(0, WORDS, 2):
        mention = rng.choice([(0, 0, 0), (0, 1, 0), (0, 1, 0), (0, 1, 1), None])
        if mention:
            entities[(start // 10 + rng.choice([0, 0, 1, 7])) % 45].add(tuple(start + at for at in mention))
    return sorted((entity for entity in entities if entity), key=min)


def document_of(entities):
    return {
        "format": 1,
        "text": "w " * WORDS,
        "paragraphs": [{"start": 0, "end": 2 * WORDS - 1}],
        "sentences": [{"start": 0, "end": 2 * WORDS - 1}],
        "words": [{"start": 2 * at, "end": 2 * at + 1, "relation": "root"} for at in range(WORDS)],
        "entities": [
            {"mentions": [{"first": a, "last": b, "head": c} for a, b, c in sorted(entity)]}
            for entity in entities
        ],
    }


@pytest.mark.parametrize("singletons", [False, True])
@pytest.mark.parametrize("match", ["exact", "head"])
def test_coreference_scores_are_scorchs(danwa, tmp_path, match, singletons):
    rng = random.Random(f"{match}{singletons}")
    sides = {name: entities_of(rng) for name in ("gold.json", "predicted.json")}
    for name, entities in sides.items():
        (tmp_path / name).write_text(json.dumps(document_of(entities)))
    options = ["--json", "--match", match] + ["--singletons"] * singletons
    ours = json.loads(danwa("eval", "coref", *sides, *options, cwd=tmp_path).stdout)
    assert (ours["match"], ours["singletons"]) == (match, singletons)
    assert any(len(entity) == 1 for entity in sides["gold.json"] + sides["predicted.json"])
    clusters = [
        [
            {m[:2] if match == "exact" else m[2] for m in entity}
            for entity in side
            if singletons or len(entity) > 1
        ]
        for side in sides.values()
    ]
    for key, measure in COREF.items():
        found = [ours[key][part] / 100 for part in ("recall", "precision", "f1")]
        assert found == pytest.approx(measure(*clusters)), key
    assert ours["conll"]["f1"] / 100 == pytest.approx(scores.conll2012(*clusters))


def test_udapi_reads_the_entities_that_we_write(danwa):
    rng = random.Random(5)
    entities = entities_of(rng)
    entities[0] |= {(0, 5, 3), (5, 9, 5)}
    entities[1] |= {(0, 9, 9), (2, 5, 2)}
    theirs = Document()
    lines = "".join(json.dumps(document_of(entities) | {"id": name}) + "\n" for name in ("a-1", "b"))
    theirs.from_conllu_string(danwa("convert", "--from", "json", "--to", "conllu", stdin=lines).stdout)
    found = [
        sorted((m.words[0].ord - 1, m.words[-1].ord - 1, m.head.ord - 1) for m in entity.mentions)
        for entity in theirs.coref_entities
    ]
    assert sorted(found) == sorted(2 * [sorted(entity) for entity in entities])
