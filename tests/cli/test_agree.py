"""`danwa agree` on teachers whose trees differ in known places."""

import json

import pytest


def chain(first, last, role="Root", relation="", odd=None):
    """In dis: each EDU is elaborated by all after it, but EDU `odd` is caused by them."""
    label = f"(rel2par {relation}) " if relation else ""
    if first == last:
        return f"( {role} (leaf {first}) {label}(text _!Word {first} ._!) )\n"
    rest = chain(first + 1, last, "Satellite", "cause" if first == odd else "elaboration", odd)
    return f"( {role} (span {first} {last}) {label}\n{chain(first, first, 'Nucleus', 'span')}{rest})\n"


@pytest.fixture
def teachers(tmp_path):
    """Three teachers agree on all of `same`, on EDUs 4 to 14 of `part`, and on too little of `none`."""
    for teacher, odd in ("a", None), ("b", 3), ("c", 1):
        (tmp_path / teacher).mkdir()
        (tmp_path / teacher / "same.dis").write_text(chain(1, 9))
        (tmp_path / teacher / "part.dis").write_text(chain(1, 14, odd=odd))
        (tmp_path / teacher / "none.dis").write_text(chain(1, 9, odd=odd))
    return [tmp_path / teacher for teacher in "abc"]


def ids(done):
    return [json.loads(line)["id"] for line in done.stdout.splitlines()]


def test_subtrees_become_documents(danwa, teachers):
    done = danwa("agree", *teachers)
    assert ids(done) == ["part_4-14", "same_1-9"]
    assert done.stderr == "danwa: documents: 3, trees kept: 2, EDUs in them: 20\n"
    part = json.loads(done.stdout.splitlines()[0])
    assert part["text"] == " ".join(f"Word {n} ." for n in range(4, 15))
    assert part["rst"][0] == {"first": 0, "last": 10, "parent": None, "role": "root"}
    assert ids(danwa("agree", *teachers, "--min-edus", 6, "--max-edus", 8)) == [
        "none_4-9",
        "part_7-14",
        "same_2-9",
    ]


def test_whole_trees(danwa, teachers):
    assert ids(danwa("agree", *teachers, "--mode", "adt")) == ["same"]
    assert ids(danwa("agree", teachers[1], "--mode", "dt")) == ["none", "part", "same"]
    assert ids(danwa("agree", teachers[1], "--mode", "dt", "--min-edus", 10)) == ["part"]


@pytest.mark.parametrize("kind", ["dis", "rs3", "rsd"])
def test_each_subtree_has_a_file(danwa, teachers, tmp_path, kind):
    danwa("agree", *teachers, "--to", kind, "-o", tmp_path / "out")
    assert sorted(file.name for file in (tmp_path / "out").iterdir()) == [
        f"part_4-14.{kind}",
        f"same_1-9.{kind}",
    ]
    expected = danwa("convert", teachers[0] / "same.dis", "--to", "dis").stdout
    assert danwa("convert", tmp_path / f"out/same_1-9.{kind}", "--to", "dis").stdout == expected


def test_formats_order_spaces_and_letter_case_do_not_matter(danwa, teachers, tmp_path):
    for file in teachers[1].iterdir():
        file.write_text(file.read_text().replace(" .", ".").replace("elaboration", "Elaboration"))
    lines = danwa("convert", teachers[1], "--to", "json").stdout.splitlines()
    (tmp_path / "b.jsonl").write_text("\n".join(reversed(lines)))
    danwa("agree", teachers[0], tmp_path / "b.jsonl", teachers[2], "-o", tmp_path / "silver.jsonl")
    assert (tmp_path / "silver.jsonl").read_text() == danwa("agree", *teachers).stdout != ""


@pytest.mark.parametrize("which", [0, 1, 2])
def test_other_documents_are_errors(danwa, teachers, which):
    (teachers[which] / "part.dis").rename(teachers[which] / "renamed.dis")
    done = danwa("agree", *teachers, status=1)
    assert ids(done) == ["same_1-9"]
    assert f"{teachers[which]} lacks 1 document of " in done.stderr
    assert f'document of {teachers[which]}, first "renamed"' in done.stderr


@pytest.mark.parametrize("which", [0, 2])
def test_other_edus_are_errors(danwa, teachers, which):
    (teachers[which] / "part.dis").write_text(chain(1, 14).replace("Word 5", "Five"))
    (teachers[which] / "none.dis").write_text(chain(1, 8))
    done = danwa("agree", *teachers, status=1)
    assert ids(done) == ["same_1-9"]
    start = f"{teachers[which]}: document"
    assert f'{start} "part": its EDUs differ from those of {teachers[1]} at EDU 5, "Five ."' in done.stderr
    assert f'{start} "none": its EDUs differ from those of {teachers[1]} at EDU 9;' in done.stderr


def test_wrong_calls_change_nothing(danwa, teachers, tmp_path):
    a, b, _ = teachers
    assert "two or more" in danwa("agree", a, status=2).stderr
    assert "two or more" in danwa("agree", a, b, "--mode", "dt", status=2).stderr
    assert "same teacher" in danwa("agree", a, f"{a}/", status=2).stderr
    assert "no tree has" in danwa("agree", a, b, "--max-edus", 8, status=2).stderr
    assert "name a folder" in danwa("agree", a, b, "--to", "dis", status=2).stderr
    assert "is an input" in danwa("agree", a, b, "--mode", "adt", "--to", "dis", "-o", b, status=1).stderr
    assert (b / "same.dis").read_text() == chain(1, 9)
    (tmp_path / "same.txt").write_text("It rained.")
    assert "has no tree" in danwa("agree", a / "same.dis", tmp_path / "same.txt", status=1).stderr
