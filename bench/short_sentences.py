"""Prints short plain sentences, none of them in the PMB's dev or test, for a DRS parser to label."""

import argparse
import re
from pathlib import Path

from study import documents_in

SENTENCE = re.compile(r"(?:(?<=[a-z][.?!] )|(?<=[\n“]))[A-Z][a-z']*(?: [A-Za-z0-9']+,?){2,10}[.?](?![\w.])")
ABBREVIATION = re.compile(r"\b(?:Mrs?|Dr|St|[A-Z])\.$")


def letters(sentence: str) -> str:
    return re.sub(r"\W", "", sentence.lower())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("texts", type=Path, nargs="+", help="JSON Lines with `text`")
    parser.add_argument("--pmb", type=Path, required=True, help="the folder with dev.raw and test.raw")
    args = parser.parse_args()
    held_out = "".join((args.pmb / f"{split}.raw").read_text() for split in ("dev", "test"))
    seen = set(map(letters, held_out.splitlines()))
    for document in (document for path in args.texts for document in documents_in(path)):
        for sentence in SENTENCE.findall(document["text"].replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")):
            if letters(sentence) not in seen and not ABBREVIATION.search(sentence):
                seen.add(letters(sentence))
                print(sentence)


if __name__ == "__main__":
    main()
