"""`danwa eval rst` against values worked out on paper, and against a brute-force scorer over sets."""

import json
import random
from collections import Counter

import pytest

MEASURES = {"span": (0,), "nuclearity": (0, 1), "relation": (0, 2), "full": (0, 1, 2)}


# A tree is an EDU's text, or a list of (role, relation, tree).
def ns(relation, nucleus, satellite):
    return [("N", "span", nucleus), ("S", relation, satellite)]


def sn(relation, satellite, nucleus):
    return [("S", relation, satellite), ("N", "span", nucleus)]


def nn(relation, *nuclei):
    return [("N", relation, nucleus) for nucleus in nuclei]


def edus(tree):
    return [tree] if isinstance(tree, str) else [edu for *_, child in tree for edu in edus(child)]


def dis(tree, role="Root", relation=None, first=1):
    head = f"( {role} "
    label = f"(rel2par {relation}) " if relation else ""
    if isinstance(tree, str):
        return f"{head}(leaf {first}) {label}(text _!{tree}_!) )\n"
    text = f"{head}(span {first} {first + len(edus(tree)) - 1}) {label}\n"
    for role, relation, child in tree:
        text += dis(child, "Nucleus" if role == "N" else "Satellite", relation, first)
        first += len(edus(child))
    return text + ")\n"


def save(folder, **trees):
    folder.mkdir(exist_ok=True)
    for name, tree in trees.items():
        (folder / f"{name}.dis").write_text(dis(tree))
    return folder


def random_tree(rng, words):
    if len(words) < 2 or (len(words) < 4 and rng.random() < 0.5):
        return rng.choice([" ", ""]).join(words)
    cuts = sorted(rng.sample(range(1, len(words)), min(rng.choice([1, 1, 2]), len(words) - 1)))
    parts = [random_tree(rng, words[a:b]) for a, b in zip([0, *cuts], [*cuts, len(words)], strict=True)]
    if rng.random() < 0.3:
        return nn(rng.choice(["joint", "list"]), *parts)
    if len(parts) == 3:
        return [("S", "cause", parts[0]), ("N", "span", parts[1]), ("S", "purpose", parts[2])]
    return rng.choice([ns, sn])(rng.choice(["cause", "purpose"]), *parts)


def binary(tree):
    if isinstance(tree, str):
        return tree
    if len(tree) > 2 and tree[0][0] == "N":
        tree = [tree[0], ("N", tree[0][1], tree[1:])]
    elif len(tree) > 2:
        tree = [("N", "span", tree[:2]), tree[2]]
    return [(role, relation, binary(child)) for role, relation, child in tree]


def items(tree):
    """Sets of all that is scored. A place is the set of the characters that it covers."""
    found = {"segmentation": set(), "standard": set(), "nodes": set(), "arcs": set()}

    def walk(node, start):
        place = frozenset(range(start, start + len("".join(edus(node)).replace(" ", ""))))
        if isinstance(node, str):
            found["segmentation"] |= {start} - {0}
            return place, place
        left, left_head = walk(node[0][2], start)
        right, right_head = walk(node[1][2], start + len(left))
        (relation,) = {child[1] for child in node} - {"span"}
        found["standard"].add((place, node[0][0] + node[1][0], relation))
        found["nodes"] |= {(left, *node[0][:2]), (right, *node[1][:2])}
        head, dependent = (left_head, right_head) if node[0][0] == "N" else (right_head, left_head)
        found["arcs"].add((dependent, head, relation))
        return place, head

    head = walk(binary(tree), 0)[1]
    found["arcs"].add((head, None, None))
    return found


def check(score, pairs, kind, fields=None):
    sets = [
        [{x if fields is None else tuple(x[i] for i in fields) for x in s[kind]} for s in p] for p in pairs
    ]
    counts = [(len(gold & predicted), len(gold), len(predicted)) for gold, predicted in sets]
    matched, gold, predicted = map(sum, zip(*counts, strict=True))
    assert (score["matched"], score["gold"], score["predicted"]) == (matched, gold, predicted)
    assert score["precision"] == pytest.approx(100 * matched / predicted)
    assert score["recall"] == pytest.approx(100 * matched / gold)
    assert score["f1"] == pytest.approx(200 * matched / (gold + predicted))
    each = [200 * m / (g + p) for m, g, p in counts if g + p]
    assert score["macro_f1"] == pytest.approx(sum(each) / len(each))
    assert score["low"] < score["f1"] < score["high"]


@pytest.fixture
def evaluate(danwa):
    return lambda *args: json.loads(danwa("eval", "rst", *args, "--json").stdout)


GOLD = ns("purpose", sn("cause", "It rained ,", "so we left"), nn("joint", "to eat", "and sleep ."))
OTHER = sn("cause", "It rained,", ns("purpose", "so we left", nn("list", "to eat", "and sleep.")))


def test_matches_a_brute_force_scorer(evaluate, tmp_path):
    rng = random.Random(4)
    pairs = []
    for number in range(200):
        words = [rng.choice(["a", "bé", "談話"]) for _ in range(rng.randint(1, 9))]
        gold, predicted = random_tree(rng, words), random_tree(rng, words)
        save(tmp_path / "gold", **{f"d{number}": gold})
        save(tmp_path / "predicted", **{f"d{number}": predicted})
        pairs.append((items(gold), items(predicted)))
    scores = evaluate(tmp_path / "gold", tmp_path / "predicted")
    assert (scores["documents"], scores["edus"]) == (200, "predicted")
    check(scores["segmentation"], pairs, "segmentation")
    for name, fields in MEASURES.items():
        check(scores[name], pairs, "standard", fields)
        check(scores["rst_parseval"][name], pairs, "nodes", fields)
    check(scores["dependencies"]["uas"], pairs, "arcs", (0, 1))
    check(scores["dependencies"]["las"], pairs, "arcs")
    confusion = Counter()
    for pair in pairs:
        gold, predicted = ({place: relation for place, _, relation in side["standard"]} for side in pair)
        confusion.update((gold.get(p, "(none)"), predicted.get(p, "(none)")) for p in {*gold, *predicted})
    assert {(g, p): n for g, row in scores["confusion"].items() for p, n in row.items()} == confusion


def test_tables_and_settings(danwa, evaluate, tmp_path):
    save(tmp_path, gold=GOLD, other=OTHER)
    files = tmp_path / "gold.dis", tmp_path / "other.dis"
    scores = evaluate(*files)
    assert [scores[name]["matched"] for name in MEASURES] == [2, 1, 0, 0]
    assert scores["by_length"]["2"] == {
        "gold": 2,
        "span": 200 / 3,
        "nuclearity": 200 / 3,
        "relation": 0,
        "full": 0,
    }
    assert scores["by_length"]["3-4"]["gold"] == 1
    assert scores["by_document"]["gold"]["segmentation"] == 100
    assert (scores["by_relation"]["list"]["gold"], scores["by_relation"]["list"]["predicted"]) == (0, 1)
    lines = [line.split() for line in danwa("eval", "rst", *files).stdout.splitlines()]
    assert ["EDUs", "gold"] in lines and ["Binarisation", "right-branching"] in lines
    assert "Labels as written (3 gold, 3 predicted, 2 in both)" in map(" ".join, lines)
    assert ["span", "66.7", "66.7", "66.7", ".", ".", "66.7"] in lines


def test_maps_relations_before_scoring(evaluate, tmp_path):
    save(tmp_path, gold=GOLD, other=OTHER)
    (tmp_path / "map.tsv").write_text("joint\tx\nlist\tx\ncause\ty\npurpose\ty\n")
    scores = evaluate(tmp_path / "gold.dis", tmp_path / "other.dis", "--relations", tmp_path / "map.tsv")
    assert (scores["relation"]["matched"], scores["full"]["matched"]) == (2, 1)


def test_letter_case_of_labels_and_composition_of_accents_do_not_count(evaluate, tmp_path):
    save(tmp_path, one=ns("Cause", "caf\u00e9", "b"), two=ns("cause", "cafe\u0301", "b"))
    assert evaluate(tmp_path / "one.dis", tmp_path / "two.dis")["full"]["matched"] == 1


def test_edus_without_a_tree_get_segmentation_scores(evaluate, tmp_path):
    save(tmp_path, gold=GOLD)
    (tmp_path / "cut.edus").write_text("It rained, so we left\nto eat and\nsleep.\n")
    scores = evaluate(tmp_path / "gold.dis", tmp_path / "cut.edus")
    assert (scores["segmentation"]["f1"], scores["documents_with_trees"]) == (40, 0)
    assert "span" not in scores


def test_paired_test(evaluate, tmp_path):
    gold = save(tmp_path / "gold", **dict.fromkeys("abcde", GOLD))
    other = save(tmp_path / "other", **dict.fromkeys("abcde", OTHER))
    scores = evaluate(gold, gold, "--baseline", other)
    assert scores["full"]["difference"] == scores["full"]["difference_low"] == 100
    assert scores["full"]["p"] == pytest.approx(2 / 2**5, abs=0.01)
    assert (scores["segmentation"]["difference"], scores["segmentation"]["p"]) == (0, 1)


def test_agreement_on_shared_units(evaluate, tmp_path):
    save(
        tmp_path,
        fine=GOLD,
        coarse=ns("purpose", sn("reason", "It rained ,", "so we left"), "to eat and sleep ."),
    )
    for files in (["fine", "coarse"], ["coarse", "fine"]):
        scores = evaluate(*(tmp_path / f"{name}.dis" for name in files), "--agreement")
        assert (scores["span"]["f1"], scores["shared_units"]["span"]["f1"]) == (80, 100)
        # Of ten gaps they agree on nine, and by chance on (3 * 2 + 7 * 8) / 10.
        assert scores["agreement"]["segmentation"]["kappa"] == pytest.approx((9 - 6.2) / (10 - 6.2))
        assert scores["agreement"]["relation"]["kappa"] == pytest.approx(1 / 3)


@pytest.mark.parametrize(
    ("predicted", "message"),
    [
        ({"a": GOLD}, '1 of 2 gold documents have no predicted one, first "b"'),
        ({"a": GOLD, "b": GOLD, "c": GOLD}, '1 of 3 predicted documents have no gold one, first "c"'),
        (
            {"a": GOLD, "b": ns("cause", "It rained, so", "we wept")},
            'b: the texts differ: the gold document has "so we left" in EDU 2, '
            'the predicted one has "we wept" in EDU 2',
        ),
        ({"a": GOLD, "b": "It rained,"}, "the predicted one ends with EDU 1"),
    ],
)
def test_refuses_documents_that_do_not_pair(danwa, tmp_path, predicted, message):
    gold = save(tmp_path / "gold", a=GOLD, b=GOLD)
    done = danwa("eval", "rst", gold, save(tmp_path / "predicted", **predicted), status=1)
    assert message in done.stderr and done.stdout == ""


def test_passes_over_raw_texts_beside_the_trees(evaluate, tmp_path):
    gold = save(tmp_path / "gold", a=GOLD, b=GOLD)
    for name in ("LICENSE", "a.txt", "b.edus"):
        (gold / name).write_text("Not a tree.")
    assert evaluate(gold, save(tmp_path / "predicted", a=OTHER, b=GOLD))["span"]["matched"] == 5


def test_refuses_plain_text(danwa, tmp_path):
    (tmp_path / "a.txt").write_text("It rained.")
    assert "has no EDUs" in danwa("eval", "rst", tmp_path / "a.txt", tmp_path / "a.txt", status=1).stderr
