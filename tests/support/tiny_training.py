"""What the tests train on: a tiny random encoder, and made-up treebanks and exams."""

import json
import random

import numpy as np
from safetensors.numpy import save_file

CLAUSES = ["we left", "it rained", "the bus came", "they sang", "the shop shut"]
SYNTAX_RECIPE = """
task = "syntax"
output = "syntax"
[encoder]
name = "encoder"
[data]
corpus = "dependencies"
language = "en"
[sizes]
window = 32
margin = 6
wide = 64
hidden = 48
narrow = 32
hashes = 512
[training]
epochs = 8
encoder_rate = 3e-3
head_rate = 1e-2
[noise]
mask = 0
"""
# Form, lemma, UPOS, head, relation and marks of entities; "+" starts a later word of a token.
# The encoder takes "cannot" for one unknown token.
SENTENCES = [
    "The the DET 2 det (bus-thing|bus bus NOUN 3 nsubj bus)|came come VERB 0 root _",
    "The the DET 2 det (shop-place|shop shop NOUN 3 nsubj shop)|shut shut VERB 0 root _",
    "They they PRON 2 nsubj (they-person)|sang sing VERB 0 root _",
    "We we PRON 4 nsubj (we-person)|can can AUX 4 aux _|+not not PART 4 advmod _|leave leave VERB 0 root _",
    "We we PRON 2 nsubj (we-person)|left leave VERB 0 root _|because because SCONJ 5 mark _"
    "|it it PRON 5 expl _|rained rain VERB 2 advcl _",
]


READER_RECIPE = """
task = "reading"
output = "reader"
[encoder]
name = "encoder"
[data]
corpus = "exams"
train = "train.jsonl"
dev = "dev.jsonl"
[graph]
syntax_model = "./syntax"
[sizes]
window = 16
margin = 2
hidden = 16
node = 16
word_layers = 2
edu_layers = 1
[training]
epochs = 4
encoder_rate = 3e-3
head_rate = 1e-2
"""


def write_exams(folder):
    """The right option is the clause that stands in the passage."""
    generator = random.Random(0)
    folder.mkdir()
    for name, count in (("train", 120), ("dev", 20)):
        lines = []
        for _ in range(count):
            clauses = generator.sample(CLAUSES, 4)
            options = generator.sample(clauses[:3], 3)
            exam = {
                "article": f"{clauses[0].capitalize()}. {clauses[3].capitalize()}.",
                "questions": ["if"],
                "options": [options],
                "answers": ["ABC"[options.index(clauses[0])]],
            }
            lines.append(json.dumps(exam) + "\n")
        (folder / f"{name}.jsonl").write_text("".join(lines))


def write_encoder(folder):
    words = " ".join(CLAUSES).split()
    vocabulary = ["[UNK]", "[CLS]", "[SEP]", "[MASK]", ".", "because", "if", *sorted(set(words))]
    shapes = {"embeddings.word_embeddings.weight": (len(vocabulary), 32)}
    shapes |= {
        "embeddings.position_embeddings.weight": (32, 32),
        "embeddings.token_type_embeddings.weight": (2, 32),
    }
    layer = "encoder.layer.0."
    for name in "attention.self.query attention.self.key attention.self.value".split():  # noqa: SIM905
        shapes |= {f"{layer}{name}.weight": (32, 32), f"{layer}{name}.bias": (32,)}
    for name in ("attention.output", "intermediate", "output"):
        shapes |= {f"{layer}{name}.dense.weight": (32, 32), f"{layer}{name}.dense.bias": (32,)}
    generator = np.random.default_rng(0)
    weights = {
        name: generator.normal(0, 0.3 if "word" in name else 0.05, shape) for name, shape in shapes.items()
    }
    for name in ("embeddings.", f"{layer}attention.output.", f"{layer}output."):
        weights |= {f"{name}LayerNorm.weight": np.ones(32), f"{name}LayerNorm.bias": np.zeros(32)}
    folder.mkdir()
    save_file(
        {name: value.astype(np.float32) for name, value in weights.items()}, folder / "model.safetensors"
    )
    config = {
        "model_type": "bert",
        "num_hidden_layers": 1,
        "num_attention_heads": 2,
        "vocab_size": len(vocabulary),
    }
    config |= dict.fromkeys(["hidden_size", "intermediate_size", "max_position_embeddings"], 32)
    (folder / "config.json").write_text(json.dumps(config))
    model = {
        "type": "WordPiece",
        "unk_token": "[UNK]",
        "vocab": {word: i for i, word in enumerate(vocabulary)},
    }
    normalizer = {
        "type": "BertNormalizer",
        "clean_text": True,
        "handle_chinese_chars": True,
        "lowercase": True,
    }
    model |= {"max_input_chars_per_word": 100, "continuing_subword_prefix": "##"}
    tokenizer = {"normalizer": normalizer, "model": model}
    (folder / "tokenizer.json").write_text(
        json.dumps(tokenizer | {"pre_tokenizer": {"type": "BertPreTokenizer"}})
    )


def write_treebank(folder, relations):
    """Lists of sentences, in each of which the connective decides the relation."""
    generator = random.Random(0)
    for number in range(30):
        count = generator.randint(2, 7)
        body = ""
        for i in range(count):
            connective = generator.choice(list(relations))
            main, other = generator.sample(CLAUSES, 2)
            body += (
                f'<segment id="{2 * i + 1}" parent="{50 + i}" relname="span">{main.capitalize()}</segment>'
            )
            body += f'<segment id="{2 * i + 2}" parent="{2 * i + 1}" relname="{relations[connective]}">'
            body += f"{connective} {other}.</segment>"
            body += f'<group id="{50 + i}" type="span" parent="99" relname="list"/>'
        header = "".join(f'<rel name="{name}" type="rst"/>' for name in relations.values())
        header += '<rel name="list" type="multinuc"/>'
        file = folder / ("dev" if number < 5 else "train") / f"{number}.rs3"
        file.parent.mkdir(parents=True, exist_ok=True)
        body += '<group id="99" type="multinuc"/>'
        file.write_text(f"<rst><header><relations>{header}</relations></header><body>{body}</body></rst>")


def conllu_of(sentence):
    rows = [word.split() for word in sentence.split("|")]
    root = next(number for number, row in enumerate(rows, 1) if row[3] == "0")
    lines = []
    for number, (form, lemma, upos, head, relation, entity) in enumerate(rows, 1):
        if form.startswith("+"):
            lines.insert(-1, f"{number - 1}-{number}\t{rows[number - 2][0]}{form[1:]}" + "\t_" * 8)
        marks = [f"Entity={entity}"] * (entity != "_") + ["SpaceAfter=No"] * (number == len(rows))
        cells = [number, form.lstrip("+"), lemma, upos, "_", "_", head, relation, "_", "|".join(marks) or "_"]
        lines.append("\t".join(map(str, cells)))
    return "\n".join(lines) + f"\n{len(rows) + 1}\t.\t.\tPUNCT\t_\t_\t{root}\tpunct\t_\t_\n\n"


def write_dependencies(folder, documents=30):
    """The same few sentences in other orders, in which a subject corefers with each repeat of it."""
    generator = random.Random(0)
    for number in range(documents):
        sentences = generator.choices(SENTENCES, k=generator.randint(3, 12))
        file = folder / ("dev" if number < 4 else "train") / f"{number}.conllu"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text("# global.Entity = eid-etype\n" + "".join(map(conllu_of, sentences)))
