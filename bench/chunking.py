"""Counts the gold relations that chunking cuts in GUM, against LangChain's splitter and fixed windows.

A relation is an arc of GUM's own discourse dependencies. It is cut if the middles of its two EDUs lie in
different chunks, so a cut through an EDU costs a baseline nothing extra. Each baseline gets the limit at
which it makes as many chunks as danwa, or the nearest fewer: its mean size is equal or larger.
"""

import re
from bisect import bisect_right
from collections.abc import Callable
from pathlib import Path

from gum import Json, parse, read_arguments, read_split, run
from langchain_text_splitters import RecursiveCharacterTextSplitter

LIMITS = [50, 100, 200, 400]
Starts = list[list[int]]  # For each document, where its chunks start.


def danwa_starts(danwa: Path, documents: list[Json], words: int) -> Starts:
    chunks = run(danwa, ["chunk", "--max-words", str(words)], documents)
    return [[c["start"] for c in chunks if c["id"] == document["id"]] for document in documents]


def langchain_starts(text: str, characters: int) -> list[int]:
    splitter = RecursiveCharacterTextSplitter(chunk_size=characters, chunk_overlap=0, add_start_index=True)
    return [chunk.metadata["start_index"] for chunk in splitter.create_documents([text])]


def window_starts(text: str, words: int) -> list[int]:
    return [word.start() for word in re.finditer(r"\S+", text)][::words]


def at_equal_size(split: Callable[[str, int], list[int]], documents: list[Json], chunks: int) -> Starts:
    low, high = 1, max(len(document["text"]) for document in documents)
    while low < high:
        middle = (low + high) // 2
        if sum(len(split(document["text"], middle)) for document in documents) > chunks:
            low = middle + 1
        else:
            high = middle
    return [split(document["text"], low) for document in documents]


def count_cuts(documents: list[Json], starts: Starts) -> tuple[int, int]:
    """The relations cut, and the cuts that fall inside a gold EDU."""
    relations = inside = 0
    for document, cuts in zip(documents, starts, strict=True):
        edus = [(edu["start"], edu["end"]) for edu in document["edus"]]
        chunk_of = [bisect_right(cuts, (start + end) // 2) for start, end in edus]
        arcs = zip(chunk_of, document["meta"]["heads"], strict=True)
        relations += sum(head is not None and chunk != chunk_of[head] for chunk, head in arcs)
        inside += len(set(cuts) - {start for start, _ in edus})
    return relations, inside


def without_paragraphs(document: Json) -> Json:
    """The same with single spaces for line breaks."""
    breaks = [found.start() for found in re.finditer("\n\n", document["text"])]

    def moved(spans: list[Json]) -> list[Json]:
        return [{key: at - bisect_right(breaks, at - 1) for key, at in span.items()} for span in spans]

    text = document["text"].replace("\n\n", " ")
    layers = {name: moved(document[name]) for name in ["edus", "sentences"]}
    kept = {name: document[name] for name in ["format", "id", "rst", "meta"]}
    return kept | layers | {"text": text, "paragraphs": [{"start": 0, "end": len(text)}]}


def main() -> None:
    args = read_arguments(__doc__)
    original = read_split(args.danwa, args.corpora / "gum", args.split)
    words = sum(len(document["text"].split()) for document in original)
    relations = sum(head is not None for document in original for head in document["meta"]["heads"])
    print(f"GUM {args.split}: {len(original)} documents, {words} words, {relations} relations")
    for title, gold in [("With", original), ("Without", [without_paragraphs(d) for d in original])]:
        print(f"\n{title} paragraph breaks")
        print("limit  method          mean words  relations cut  against LangChain  cuts inside an EDU")
        parsed = parse(args.danwa, args.model, gold)
        for limit in LIMITS:
            ours = danwa_starts(args.danwa, parsed, limit)
            chunks = sum(map(len, ours))
            methods = {
                "danwa": ours,
                "LangChain": at_equal_size(langchain_starts, gold, chunks),
                "fixed windows": at_equal_size(window_starts, gold, chunks),
                "danwa, gold tree": danwa_starts(args.danwa, gold, limit),
            }
            baseline = count_cuts(gold, methods["LangChain"])[0]
            for name, starts in methods.items():
                cut, inside = count_cuts(gold, starts)
                mean = words / sum(map(len, starts))
                print(f"{limit:5}  {name:16}{mean:10.1f}{cut:15}{cut / baseline - 1:+19.1%}{inside:20}")


if __name__ == "__main__":
    main()
