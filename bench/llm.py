"""The speed of an LLM parser (--model) against generating its answers in transformers, on one core."""

import json
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import gum
import peers
import transformers
from convert import cpu_seconds
from gum import Json

ROLES = "nucleus-nucleus, nucleus-satellite, satellite-nucleus"


def exchanges(document: Json, manifest: Json) -> Iterator[tuple[str, str]]:
    """The prompts and answers that lead to the document's tree."""
    edus = [" ".join(document["text"][edu["start"] : edu["end"]].split()) for edu in document["edus"]]
    half = manifest["sizes"]["span_characters"] // 2
    relations = ", ".join(sorted({label.partition(":")[2] for label in manifest["labels"]}))

    def shown(node: Json) -> str:
        text = " ".join(edus[node["first"] : node["last"] + 1])
        if len(text) <= 2 * half:
            return text
        return f"{text[: half + 1].rpartition(' ')[0]} ... {text[-half - 1 :].partition(' ')[2]}"

    stack: list[Json] = []
    for node in sorted(document["rst"], key=lambda node: (node["last"], -node["first"])):
        leaf = node["first"] == node["last"]
        if len(stack) > 1 and (queued := stack[-1]["last"] + 1) < len(edus):
            state = f"Stack2: {shown(stack[-2])}\nStack1: {shown(stack[-1])}\nQueue1: {edus[queued]}"
            yield f"{state}\nAction (shift or reduce):", "shift" if leaf else "reduce"
        if not leaf:
            right, left = stack.pop(), stack.pop()
            spans, roles = f"Span2: {shown(left)}\nSpan1: {shown(right)}", f"{left['role']}-{right['role']}"
            yield f"{spans}\nNucleus label ({ROLES}):", roles
            relation = (left if right["relation"] == "span" else right)["relation"]
            yield f"{spans}\nNucleus label: {roles}\nRelation label ({relations}):", relation
        stack.append(node)


def peer_seconds(name: str, asked: list[tuple[str, str]]) -> float:
    """Without the adapter, whose weights would be merged. Each reply is made as long as the answer."""
    peers.prepare_torch(1)
    tokenizer = transformers.AutoTokenizer.from_pretrained(name)
    model = transformers.AutoModelForCausalLM.from_pretrained(name).float().eval()

    def generate(prompt: str, answer: str) -> None:
        length = len(tokenizer(f" {answer}\n")["input_ids"])
        inputs = tokenizer(prompt, return_tensors="pt")
        model.generate(**inputs, min_new_tokens=length, max_new_tokens=length, do_sample=False)

    generate(*asked[0])
    return sum(peers.seconds_of(partial(generate, *one), time.process_time) for one in asked)


def main() -> None:
    args = gum.read_arguments(__doc__)
    manifest = json.loads(Path(args.model, "manifest.json").read_text())
    shortest = min(
        gum.read_split(args.danwa, args.corpora / "gum", args.split), key=lambda one: len(one["edus"])
    )
    parse = ["parse", "--model", args.model, "--threads", "1"]
    gum.run(args.danwa, parse, [{"text": "It rained."}])  # An adapter is merged on its first use.
    start = cpu_seconds()
    (parsed,) = gum.run(args.danwa, parse, [shortest])
    ours = cpu_seconds() - start
    peer = peer_seconds(manifest["base"]["name"], list(exchanges(parsed, manifest)))
    edus = len(parsed["edus"])
    print(f"{edus} EDUs, and EDUs a CPU second: transformers {edus / peer:.2f}, danwa {edus / ours:.2f}")
    print(f"{peer / ours:.1f}x")


if __name__ == "__main__":
    main()
