"""Times each verb through the command, C++, Python and HTTP, on English web text of four lengths."""

import json
import subprocess
import tempfile
import time
from collections.abc import Callable
from functools import partial
from itertools import pairwise
from pathlib import Path

import danwa
from gum import ROOT, read_arguments
from server import connect, serving

WORDS = 400, 4000, 40000
SENTENCE = "The ferry left late because the harbour had frozen."
QUESTION = {"questions": ["What is it about?"], "options": [["Work", "Food"]]}
MODELS = [word for name in ("syntax", "relations", "drs", "reader") for word in (f"--{name}-model", name)]


def python_verbs() -> dict[str, Callable[[str], object]]:
    relations, drs, reader = (
        danwa.RelationParser(),
        danwa.DrsParser(),
        danwa.PassageReader(ROOT / "models/reader"),
    )
    return {
        "parse": lambda text: danwa.parse(text).to("json"),
        "segment": lambda text: danwa.segment(text).to("json"),
        "chunk": danwa.chunk,
        "summarize": danwa.summarize,
        "graph": lambda text: danwa.graph(text).to("json"),
        "relations": lambda text: relations.parse(text).to("json"),
        "drs": lambda text: drs.parse(text).to("json"),
        "answer": lambda text: reader.answer(text, **QUESTION),
        "convert": lambda tree: danwa.loads(tree, "json")[0].to("rs3"),
        "eval": lambda tree: danwa.evaluate(*danwa.loads(tree, "json") * 2),
    }


def write_inputs(folder: Path, ewt: Path) -> list[Path]:
    """Texts, each with its tree and its exam beside it."""
    documents = danwa.read(ewt / "en_ewt-ud-dev.conllu", ewt / "en_ewt-ud-test.conllu")
    paragraphs = [one for document in documents for one in document.text.split("\n\n")]
    texts = [SENTENCE]
    for words in WORDS:
        rest, text = iter(paragraphs), ""
        while text.count(" ") + text.count("\n\n") < words:
            text += next(rest) + "\n\n"
        texts.append(text)
    files = [folder / f"{number}.txt" for number in range(len(texts))]
    for file, text in zip(files, texts, strict=True):
        file.write_text(text)
        file.with_suffix(".json").write_text(danwa.parse(text).to("json"))
        file.with_suffix(".jsonl").write_text(json.dumps({"article": text, **QUESTION}))
    return files


def by_command(program: Path, verb: str, file: Path) -> None:
    own = {"convert": ["--to", "rs3"], "answer": [], "chunk": [], "eval": [str(file), "--json"]}
    command: list[str | Path] = [
        program,
        *verb.replace("eval", "eval rst").split(),
        file,
        *own.get(verb, ["--to", "json"]),
    ]
    subprocess.run(command, capture_output=True, check=True)


def by_request(address: str, verb: str, file: Path) -> None:
    body, path = file.read_text(), {"convert": "convert?to=rs3", "eval": "eval/rst"}.get(verb, verb)
    if verb == "eval":
        body = f'{{"gold": {body}, "predicted": {body}}}'
    kind = {".txt": "text/plain", ".json": "application/json", ".jsonl": "application/x-ndjson"}[file.suffix]
    with connect(address) as connection:
        connection.request("POST", f"/v1/{path}", body.encode(), {"Content-Type": kind})
        reply = connection.getresponse()
        text = reply.read()
        assert reply.status == 200, text


def seconds_of(call: Callable[[Path], object], files: list[Path]) -> list[float]:
    call(files[0])
    times = [time.perf_counter()]
    for file in files:
        call(file)
        times.append(time.perf_counter())
    return [end - start for start, end in pairwise(times)]


def main() -> None:
    args = read_arguments(__doc__)
    with tempfile.TemporaryDirectory() as scratch, serving(args.danwa, *MODELS) as address:
        texts = write_inputs(Path(scratch), args.corpora / "ewt")
        for verb, call in python_verbs().items():
            trees = [text.with_suffix(".json") for text in texts] if verb in ("convert", "eval") else texts
            files = [text.with_suffix(".jsonl") for text in texts] if verb == "answer" else trees
            probe = [args.danwa.with_name("time_verb"), verb, trees[0], *trees]
            columns = [
                seconds_of(partial(by_command, args.danwa, verb), files),
                list(map(float, subprocess.run(probe, stdout=subprocess.PIPE, check=True).stdout.split())),
                seconds_of(partial(lambda call, file: call(file.read_text()), call), trees),
                seconds_of(partial(by_request, address, verb), files),
            ]
            cells = (
                " / ".join(f"{1000 * one:,.{int(one < 0.01)}f}" for one in size)
                for size in zip(*columns, strict=True)
            )
            print(f"| `{verb}` |", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
