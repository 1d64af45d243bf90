"""The speed of `danwa relations --pairs` against a bare pass of roberta-base in transformers."""

import csv
import subprocess
import time

import gum
import peers
import torch
import transformers
from convert import cpu_seconds

BATCH = 32


def peer_seconds(pairs: list[tuple[str, str]]) -> float:
    """It reads the two units alone, where danwa reads their whole sentences."""
    peers.prepare_torch(1)
    tokenizer = transformers.AutoTokenizer.from_pretrained("FacebookAI/roberta-base")
    config = transformers.AutoConfig.for_model("roberta", max_position_embeddings=514)
    model = transformers.AutoModel.from_config(config, add_pooling_layer=False).eval()
    ordered = sorted(pairs, key=lambda pair: len(tokenizer(*pair)["input_ids"]))
    batches = [
        tokenizer(ordered[start : start + BATCH], padding=True, truncation=True, return_tensors="pt")
        for start in range(0, len(ordered), BATCH)
    ]
    with torch.inference_mode():
        model(**batches[0])
        return peers.seconds_of(lambda: [model(**batch) and None for batch in batches], time.process_time)


def main() -> None:
    args = gum.read_arguments(__doc__)
    listing = [line.split("\t") for line in (args.corpora / "gum/splits.tsv").read_text().splitlines()]
    names = [name for name, split in listing if split == args.split and "reddit" not in name][::2]
    files = [(args.corpora / f"gum/rst/gdtb/disrpt/{name}.rels").read_text().splitlines() for name in names]
    lines = files[0][:1] + [line for file in files for line in file[1:]]
    rows = list(csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE))

    def seconds(table: list[str]) -> float:
        start = cpu_seconds()
        command = [args.danwa, "relations", "--pairs", "--threads", "1"]
        subprocess.run(command, input="\n".join(table), text=True, stdout=subprocess.DEVNULL, check=True)
        return cpu_seconds() - start

    seconds(lines[:2])  # An adapter is merged on its first use.
    ours, peer = seconds(lines), peer_seconds([(row["unit1_txt"], row["unit2_txt"]) for row in rows])
    print(
        f"{len(rows)} pairs a CPU second: transformers {len(rows) / peer:.1f}, danwa {len(rows) / ours:.1f}"
    )
    print(f"{peer / ours:.2f}x")


if __name__ == "__main__":
    main()
