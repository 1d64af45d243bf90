"""Writes a spaCy model's word vectors in GloVe's text format, for the words of some text files."""

import argparse
import re
from collections import Counter
from pathlib import Path

import spacy


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", help="such as en_core_web_md, or its folder")
    parser.add_argument(
        "texts", nargs="+", type=Path, help="their words are all written, the commonest first"
    )
    parser.add_argument("--neighbours", type=Path, help="its words are added where they bring a new vector")
    args = parser.parse_args()
    vocabulary = spacy.load(args.model).vocab

    def words_of(paths: list[Path]) -> list[str]:
        counts: Counter[str] = Counter()
        for path in paths:
            counts.update(re.findall(r"[^\W_]+(?:['’][^\W_]+)?|\S", path.read_text(encoding="utf-8")))
        return [word for word, _ in counts.most_common()]

    rows = set()
    for paths, all_wanted in (args.texts, True), ([args.neighbours] if args.neighbours else [], False):
        for word in words_of(paths):
            row = vocabulary.vectors.find(key=word)
            if row >= 0 and (all_wanted or row not in rows):
                rows.add(row)
                print(word, *(f"{value:.4g}" for value in vocabulary.vectors.data[row].tolist()))


if __name__ == "__main__":
    main()
