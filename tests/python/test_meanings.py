"""Discourse relations and DRSs."""

import pickle

import danwa

TEXT = "We left because they sang. It rained if the bus came."


def test_relations_are_the_programs(program, relations_model):
    parser = pickle.loads(pickle.dumps(danwa.RelationParser(relations_model)))
    line = program("relations", "--model", relations_model, stdin=TEXT).stdout
    first, second = parser.pipe([TEXT, ""])
    assert (first.relations, second.relations) == (danwa.Document.from_json(line).relations, ())
    because = first.relations[0]
    assert (because.connective, because.senses) == (
        (danwa.Span(8, 15, "because"),),
        ("Contingency.Cause.Reason",),
    )
    assert danwa.evaluate_relations(first, parser.classify(first))["accuracy"] == 100


def test_a_drs_for_each_line(drs_model):
    parser = pickle.loads(pickle.dumps(danwa.DrsParser(drs_model, lines=True)))
    document = parser("Zoë sang.\nThe bus came.")
    assert [one.text for one in document.drs] == ["Zoë sang.", "The bus came."]
    verb = document.drs[1].clauses[-1]
    assert (str(verb), verb.words) == ('b2 come "v.01" x2', (danwa.Span(18, 22, "came"),))
    assert "come.v.01(x2)" in document.to("box")
