import json
import pickle

import danwa
import pytest

EXAM = {"article": "They sang. It rained.", "questions": ["if"], "options": [["we left", "they sang"]]}


def test_it_answers_as_the_program_does(program, reader_model, syntax_model):
    reader = pickle.loads(pickle.dumps(danwa.PassageReader(reader_model, syntax_model=syntax_model)))
    line = program("answer", "--model", reader_model, "--syntax-model", syntax_model, stdin=json.dumps(EXAM))
    expected = json.loads(line.stdout)["probabilities"][0]
    assert reader.answer(*EXAM.values()) == [pytest.approx(expected, rel=1e-3)]
    with pytest.raises(TypeError, match="list of options"):
        reader.answer("It rained.", ["if"], ["we left"])
    with pytest.raises(danwa.InputError, match="two or more options"):
        reader.answer("It rained.", ["if"], [["we left"]])
