"""ROUGE of danwa's extracts against GUM's summaries, beside the lead baseline and the gold trees' extracts.

Scores are F1 with stemming, averaged over a document's summaries and then over documents. The limit is
about the length of GUM's summaries, which have at most 380 characters.
"""

import random
from statistics import mean

from gum import Json, parse, read_arguments, read_split, run
from rouge_score.rouge_scorer import RougeScorer

LIMIT = 50
MEASURES = ["rouge1", "rouge2", "rougeL"]


def rouge(documents: list[Json], extracts: list[str]) -> dict[str, list[float]]:
    """Each measure for each document."""
    scorer = RougeScorer(MEASURES, use_stemmer=True)
    scores = [
        [scorer.score(summary, extract) for summary in document["meta"]["summaries"]]
        for document, extract in zip(documents, extracts, strict=True)
    ]
    return {name: [100 * mean(s[name].fmeasure for s in each) for each in scores] for name in MEASURES}


def gain_interval(system: list[float], baseline: list[float]) -> str:
    """The 95% interval of the mean difference, from resampling the documents."""
    gains = [one - other for one, other in zip(system, baseline, strict=True)]
    draws = random.Random(1)
    means = sorted(sum(draws.choices(gains, k=len(gains))) / len(gains) for _ in range(2000))
    return f"{means[50]:+.1f} to {means[-51]:+.1f}"


def main() -> None:
    args = read_arguments(__doc__)
    gold = read_split(args.danwa, args.corpora / "gum", args.split)
    methods = {"lead": [" ".join(document["text"].split()[:LIMIT]) for document in gold]}
    for name, trees in [("danwa", parse(args.danwa, args.model, gold)), ("danwa, gold tree", gold)]:
        summaries = run(args.danwa, ["summarize", "--max-words", str(LIMIT)], trees)
        methods[name] = [summary["text"] for summary in summaries]
    scores = {name: rouge(gold, extracts) for name, extracts in methods.items()}
    print(f"GUM {args.split}: {len(gold)} documents, at most {LIMIT} words")
    print("method            words  ROUGE-1  ROUGE-2  ROUGE-L  ROUGE-1 over lead, 95%")
    for name, extracts in methods.items():
        words = mean(len(extract.split()) for extract in extracts)
        columns = "".join(f"{mean(scores[name][measure]):9.1f}" for measure in MEASURES)
        gain = "" if name == "lead" else gain_interval(scores[name]["rouge1"], scores["lead"]["rouge1"])
        print(f"{name:16}{words:7.1f}{columns}  {gain}")


if __name__ == "__main__":
    main()
