"""Our ids and offsets against those of Hugging Face's `tokenizers`."""

import json
import random
import re
import subprocess
import unicodedata
from pathlib import Path

import huggingface_hub
import pytest
import tiny_llama
from huggingface_hub.errors import LocalEntryNotFoundError
from tokenizers import Tokenizer

UNCASED = "sentence-transformers/all-MiniLM-L6-v2"
CASED = "google-bert/bert-base-cased"
ROBERTA = "FacebookAI/roberta-base"
XLMR = "FacebookAI/xlm-roberta-base"
MODELS = [UNCASED, CASED, ROBERTA, "openai-community/gpt2"]

AWKWARD = [
    "",
    " ",
    "It rained, so we left.",
    " two  spaces   three\tand\r\nlines \n\n ",
    "don't I'LL we've 'tis 's ''s rock'n'roll it’s",
    "A literal [SEP], [MASK], <s>, <mask> and <|endoftext|> ##ing",
    "Café Cafe\u0301 İstanbul ΟΔΟΣ Straße ǅ ﬁ Å \u0301x",
    "雨天，我们走了。ひらがな 한국어 \U00020000 \uf900",
    "مرحبا بالعالم، שָׁלוֹם हिन्दी ภาษาไทย",
    "👩‍👩‍👧 🇯🇵 ❤️ 1️⃣ ok😀ok",
    "so\u00adft ze\u200bro \ufeffbom \ufffd a\x01b a\x0bb a\x1cb a\x85b no\u00a0break a\u2028b",
    "3.14 1,000 ½ ² $5 a_b https://example.org/a?b=c&d=%20 ≠ \u037e \u1fef",
    " ".join(["a" * 63, "a" * 64, "a" * 65, "a" * 100, "a" * 101, "é" * 100, "é" * 101, "-" * 300]),
]


def tokenizer_json(name):
    try:
        return json.loads(Path(huggingface_hub.hf_hub_download(name, "tokenizer.json")).read_bytes())
    except LocalEntryNotFoundError:
        pytest.skip("the hub cannot be reached")


def mixtures():
    generator, alphabet = random.Random(1), "".join(AWKWARD[:-1])
    return ["".join(generator.choices(alphabet, k=generator.randint(1, 30))) for _ in range(1500)]


@pytest.fixture
def probe(build, tmp_path):
    def run(settings, texts):
        path = tmp_path / "tokenizer.json"
        path.write_text(json.dumps(settings))
        data = "".join(text + "\0" for text in texts)
        command = [build / "bin/tokenize_probe", path]
        return subprocess.run(command, input=data.encode(), capture_output=True, check=False)

    return run


@pytest.fixture
def compare(probe):
    def run(settings, texts):
        theirs = Tokenizer.from_str(json.dumps(settings))
        theirs.no_truncation()
        theirs.no_padding()
        theirs.encode_special_tokens = True
        done = probe(settings, texts)
        assert done.returncode == 0, done.stderr
        codes = theirs.encode_batch(texts, add_special_tokens=False)
        for text, line, code in zip(texts, done.stdout.splitlines(), codes, strict=True):
            expected = [n for id_, span in zip(code.ids, code.offsets, strict=True) for n in (id_, *span)]
            assert list(map(int, line.split())) == expected, ascii(text)

    return run


@pytest.mark.parametrize("name", MODELS)
def test_awkward_text(compare, name):
    compare(tokenizer_json(name), AWKWARD + mixtures())


@pytest.mark.parametrize("name", [UNCASED, CASED, ROBERTA])
def test_every_character(compare, name):
    # The large blocks are sampled. ICU must know the Unicode version that Python does.
    def wanted(point):
        character = chr(point)
        category = unicodedata.category(character)
        bulk = category == "Co" or (category == "Lo" and point >= 0x3400)
        return category not in ("Cn", "Cs") and (not bulk or point % 32 in (0, 31))

    words = [f"a{chr(point)}b" for point in range(1, 0x110000) if wanted(point)]
    compare(tokenizer_json(name), [" ".join(words[i : i + 8]) for i in range(0, len(words), 8)])


@pytest.mark.parametrize(
    "changes",
    [
        {"strip_accents": False},
        {"strip_accents": True, "lowercase": False},
        {"clean_text": False, "handle_chinese_chars": False},
    ],
)
def test_normaliser_settings(compare, changes):
    settings = tokenizer_json(UNCASED)
    settings["normalizer"] |= changes
    compare(settings, AWKWARD + mixtures())


@pytest.mark.parametrize(("trim", "keep_first"), [(True, True), (True, False), (False, True)])
def test_prefix_space_trimming_and_merges_as_pairs(compare, trim, keep_first):
    settings = tokenizer_json(ROBERTA)
    settings["model"]["merges"] = [merge.split(" ") for merge in settings["model"]["merges"]]
    settings["pre_tokenizer"]["add_prefix_space"] = True
    settings["post_processor"] |= {"trim_offsets": trim, "add_prefix_space": keep_first}
    compare(settings, AWKWARD + mixtures())


def test_single_digits(compare):
    settings = tokenizer_json("HuggingFaceTB/SmolLM2-135M-Instruct")
    theirs = Tokenizer.from_str(json.dumps(settings))
    # The library drops a byte that has no piece, where we give the unknown token.
    whole = [
        text
        for text in AWKWARD + mixtures()
        if theirs.decode(theirs.encode(text).ids, skip_special_tokens=False) == text
    ]
    assert len(whole) > 1000
    compare(settings, whole)


@pytest.mark.parametrize("metaspace", [False, True])
def test_pairs_of_characters_as_in_llama_2(probe, metaspace):
    settings = tiny_llama.tokenizer_settings()
    if metaspace:
        step = {"type": "Metaspace", "replacement": "▁", "prepend_scheme": "first", "split": False}
        settings |= {"normalizer": None, "pre_tokenizer": step}
    theirs = Tokenizer.from_str(json.dumps(settings))
    theirs.encode_special_tokens = True
    texts = [tiny_llama.PROMPT_WORDS, *AWKWARD, *mixtures()]
    for text, line in zip(texts, probe(settings, texts).stdout.splitlines(), strict=True):
        assert list(map(int, line.split()[::3])) == theirs.encode(text).ids, ascii(text)


def test_unigram(probe, compare):
    settings = tokenizer_json(XLMR)
    plain = [
        *AWKWARD[:4],
        *AWKWARD[6:8],
        AWKWARD[-1],
        "Straße, Ёлка и می\u200cکند ＡＢＣ １２ \U00020000\U00020001x",
    ]
    compare(settings, [text for text in plain if "\u0301" not in text])
    # Where normalising changes a text's length, the library's offsets drift, so only ids are compared.
    theirs = Tokenizer.from_str(json.dumps(settings))
    characters = (chr(point) for point in range(1, 0x3400))
    texts = [f"a{one}b" for one in characters if unicodedata.category(one) not in ("Cn", "Mn", "Mc", "Me")]
    *lines, literal = probe(settings, [*texts, "a <s> b</s><mask>"]).stdout.splitlines()
    for text, line, code in zip(
        texts, lines, theirs.encode_batch(texts, add_special_tokens=False), strict=True
    ):
        assert list(map(int, line.split()[::3])) == code.ids, ascii(text)
    assert not {b"0", b"2", b"250001"} & set(literal.split()[::3])


def test_unigram_on_treebanks(probe, corpora):
    files = [sorted(folder.glob("*.rs3"))[:12] for folder in sorted(corpora.glob("treebanks/*/rs3"))]
    texts = [
        " ".join(re.sub("<.*?>", "", file.read_text("utf-8")).split()) for some in files for file in some
    ]
    texts += [text.replace(" ", "") for text in texts[-12:]]
    settings = tokenizer_json(XLMR)
    codes = Tokenizer.from_str(json.dumps(settings)).encode_batch(texts, add_special_tokens=False)
    assert len(codes) == 72
    for line, code in zip(probe(settings, texts).stdout.splitlines(), codes, strict=True):
        assert list(map(int, line.split()[::3])) == code.ids


@pytest.mark.parametrize("name", [UNCASED, ROBERTA])
def test_gum(compare, corpora, name):
    files = sorted((corpora / "gum/dep").glob("*.conllu"))[::3]
    lines = [line for file in files for line in file.read_text("utf-8").split("\n")]
    texts = [line.removeprefix("# text = ") for line in lines if line.startswith("# text = ")]
    assert len(texts) > 3000
    compare(tokenizer_json(name), texts)
