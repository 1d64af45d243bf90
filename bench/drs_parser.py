"""The speed of `danwa drs` on the PMB's dev sentences and on one of 100 words, as a whole process."""

import subprocess
import time

import gum


def main() -> None:
    args = gum.read_arguments(__doc__)
    lines = (args.corpora / f"pmb/3.0.0/en/gold/{args.split}.raw").read_text().splitlines()

    def seconds(sentences: list[str]) -> float:
        start = time.perf_counter()
        command = [args.danwa, "drs", "--lines", "--to", "clf", "--threads", "2"]
        done = subprocess.run(
            command, input="\n".join(sentences).encode(), stdout=subprocess.PIPE, check=True
        )
        taken = time.perf_counter() - start
        subprocess.run(
            [args.danwa, "check", "--from", "clf"], input=done.stdout, capture_output=True, check=True
        )
        return taken

    seconds(lines[:1])  # An adapter is merged on its first use.
    print(f"{len(lines) / min(seconds(lines) for _ in range(3)):.0f} sentences a second on two threads")
    print(f"one short sentence: {seconds(lines[:1]):.2f} s")
    joined = " and ".join(line.rstrip(".?!") for line in lines).split()
    slowest = max(seconds([" ".join(joined[start : start + 100])]) for start in range(0, 1000, 100))
    print(f"the slowest of ten sentences of 100 words: {slowest:.2f} s")


if __name__ == "__main__":
    main()
