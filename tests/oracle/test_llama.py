"""Our decoder's logits against those of `transformers`."""

import subprocess

import numpy as np
import pytest
import torch
import transformers
from tiny_llama import write_llama


def compare(build, model, ids, tolerance):
    lines = subprocess.check_output([build / "bin/llama_probe", model, *map(str, ids)], text=True)
    theirs = transformers.AutoModelForCausalLM.from_pretrained(model, dtype=torch.float32)
    with torch.inference_mode():
        expected = theirs(torch.tensor([ids])).logits[0].numpy()
    np.testing.assert_allclose(np.loadtxt(lines.splitlines()), expected, atol=tolerance)


@pytest.mark.parametrize("tied", [False, True])
def test_a_random_decoder_in_shards(build, tmp_path, tied):
    write_llama(tmp_path, tied)
    compare(build, tmp_path, torch.randint(300, (111,)).tolist(), 2e-4)


@pytest.mark.slow
def test_smollm(build):
    compare(build, "HuggingFaceTB/SmolLM2-135M-Instruct", [1, 1589, 4249, 277, 28, 588, 392, 2049], 2e-3)
