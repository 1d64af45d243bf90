import csv
import io
import json

import pytest

TEXT = '=SUM(A1) "left because\tit rained and snowed'
DOCUMENT = {
    "format": 1,
    "id": "@note",
    "text": TEXT,
    "edus": [{"start": s, "end": e} for s, e in [(0, 8), (9, 14), (15, 32), (33, 43)]],
    "rst": [
        {"first": first, "last": last, "parent": parent, "role": role} | ({"relation": name} if name else {})
        for first, last, parent, role, name in [
            (0, 3, None, "root", None),
            (0, 0, 0, "satellite", "attribution"),
            (1, 1, 0, "nucleus", "span"),
            (2, 3, 0, "satellite", "causal-cause"),
            (2, 2, 3, "nucleus", "joint-list"),
            (3, 3, 3, "nucleus", "joint-list"),
        ]
    ],
    "secondary_edges": [{"source": 5, "target": 2, "relation": "causal-cause"}],
    "signals": [
        {"source": 3, "type": "dm", "subtype": "dm", "tokens": [{"start": 15, "end": 22}]},
        {"source": 4, "type": "syntactic", "subtype": "parallel"},
        {"source": 5, "type": "dm", "subtype": "dm", "tokens": [{"start": 33, "end": 36}]},
    ],
}


@pytest.fixture
def stats(danwa):
    def run(*args):
        output = danwa("stats", "--from", "jsonl", *args, stdin=(json.dumps(DOCUMENT) + "\n") * 2).stdout
        return [",".join(row) for row in csv.reader(io.StringIO(output), delimiter="\t")]

    return run


def test_sizes(stats):
    assert (
        stats() == ["document,words,edus,trees,NS,SN,NN,secondary,signals"] + ["'@note,7,4,1,1,1,1,1,3"] * 2
    )
    assert stats("--by", "corpus")[1:] == ["2,14,8,2,2,2,2,2,6"]


def test_counts_by_relation_and_signal(stats):
    assert stats("--by", "relation") == [
        "relation,count,NS,SN,NN,secondary",
        "attribution,2,0,2,0,0",
        "causal-cause,4,2,0,0,2",
        "joint-list,2,0,0,2,0",
    ]
    assert stats("--by", "signal")[1:] == ["dm,dm,4,2,0,2,0", "syntactic,parallel,2,0,0,2,0"]
    assert stats("--by", "signal,relation", "--relation", "JOINT", "--signal", "dm")[1:] == [
        "joint-list,dm,dm,2,0,0,2,0"
    ]


def test_concordance_is_text_to_a_spreadsheet(stats):
    assert stats("--relation", "attribution")[1] == """'@note,attribution,SN,1,1,'=SUM(A1),2,2,"left,"""
    because = """'@note,causal-cause,NS,3,4,because it rained,2,2,"left,dm/dm: because"""
    assert stats("--signal", "Because")[1:] == [because] * 2


def test_refuses_plain_text_and_unknown_keys(danwa):
    assert "has no EDUs" in danwa("stats", stdin="It rained.", status=1).stderr
    assert "cannot count by 'genre'" in danwa("stats", "--by", "genre", status=2).stderr
