"""danwa convert, on small files."""

import json

import pytest

STEPS = """( Root (span 1 4)
  ( Satellite (leaf 1) (rel2par purpose-goal) (text _!To make tea,_!) )
  ( Nucleus (span 2 4) (rel2par span)
    ( Nucleus (leaf 2) (rel2par joint-sequence) (text _!boil water,_!) )
    ( Nucleus (leaf 3) (rel2par joint-sequence) (text _!pour it_!) )
    ( Nucleus (leaf 4) (rel2par joint-sequence) (text _!and wait._!) )
  )
)
"""


def columns(rsd, *wanted):
    return [tuple(line.split("\t")[column] for column in wanted) for line in rsd.splitlines()]


@pytest.mark.parametrize(("scheme", "heads"), [("li", "2022"), ("chain", "2023"), ("hirao", "2000")])
def test_writes_each_dependency_scheme(danwa, scheme, heads):
    done = danwa("convert", "--from", "dis", "--to", "rsd", "--dependencies", scheme, stdin=STEPS)
    assert "".join(head for (head,) in columns(done.stdout, 6)) == heads
    assert ("cannot tell" in done.stderr) == (scheme == "hirao")


def test_rewrites_dependencies_in_another_scheme(danwa):
    li = danwa("convert", "--from", "dis", "--to", "rsd", stdin=STEPS).stdout
    command = ("convert", "--from", "rsd", "--to", "rsd", "--to-dependencies")
    chain = danwa(*command, "chain", stdin=li).stdout
    assert columns(chain, 6)[-1] == ("3",)
    assert danwa(*command, "li", "--dependencies", "chain", stdin=chain).stdout == li


def test_rels_has_one_header_for_all_documents(danwa, tmp_path):
    (tmp_path / "a.dis").write_text(STEPS)
    (tmp_path / "b.dis").write_text(STEPS)
    names = columns(danwa("convert", tmp_path, "--to", "rels").stdout, 0)
    assert names == [("doc",)] + [("a",)] * 3 + [("b",)] * 3


def test_binarises_and_flattens(danwa):
    binary = danwa("convert", "--from", "dis", "--to", "json", "--binarise", stdin=STEPS).stdout
    assert (2, 3) in [(node["first"], node["last"]) for node in json.loads(binary)["rst"]]
    flat = danwa("convert", "--from", "json", "--to", "dis", "--flatten", stdin=binary).stdout
    assert flat.split() == STEPS.split()
    assert "undo each other" in danwa("convert", "--binarise", "--flatten", status=2).stderr


def test_maps_relations(danwa, tmp_path):
    command = ("convert", "--from", "dis", "--to", "rsd", "--relations")
    relations = columns(danwa(*command, "rstdt18", stdin=STEPS).stdout, 7)
    assert relations == [("Enablement_r",), ("ROOT",), ("Temporal_m",), ("Temporal_m",)]
    table = tmp_path / "table.tsv"
    table.write_text("purpose-goal\twhy\n")
    assert '"joint-sequence" is not in' in danwa(*command, table, stdin=STEPS, status=1).stderr


def test_a_broken_file_is_reported_and_the_others_are_written(danwa, tmp_path):
    (tmp_path / "in").mkdir()
    (tmp_path / "in/good.dis").write_text(STEPS)
    (tmp_path / "in/short.dis").write_text(STEPS[:200])
    done = danwa("convert", tmp_path / "in", "--to", "rs3", "-o", tmp_path / "out", status=1)
    assert "short.dis:3: this bracket is never closed" in done.stderr
    assert [file.name for file in (tmp_path / "out").iterdir()] == ["good.rs3"]


def test_losses_are_reported(danwa):
    done = danwa("convert", "--from", "dis", "--to", "tok", stdin=STEPS)
    assert done.stderr.strip().endswith("2 tree nodes")
    assert done.stdout.count("Seg=B-seg") == 4


def test_text_without_edus_points_to_parse(danwa):
    assert "danwa parse" in danwa("convert", "--to", "dis", stdin="Just text.", status=1).stderr


@pytest.mark.parametrize("to", ["conllu", "json"])
def test_reports_what_no_layer_holds_of_conllu(danwa, to):
    conllu = (
        "# newdoc id = a\n# sent_id = a-1\n# speaker = Ann\n# text = Go.\n"
        "1\tGo\tgo\tVERB\t_\t_\t0\troot\t0:root\tGloss=go|SpaceAfter=No|Lang=en\n"
        "1.1\tyou\tyou\tPRON\t_\t_\t_\t_\t1:nsubj\t_\n"
        "2\t.\t.\tPUNCT\t_\t_\t1\tpunct\t_\t_\n"
    )
    done = danwa("convert", "--from", "conllu", "--to", to, stdin=conllu)
    assert (
        "1 empty node, 1 set of enhanced dependencies, 1 comment, 2 items of the last column" in done.stderr
    )
    assert danwa("convert", "--from", to, "--to", "conllu", stdin=done.stdout).stderr == ""
