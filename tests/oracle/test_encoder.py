"""Our encoders against `transformers`, on checkpoints as the hub has them."""

import subprocess

import numpy as np
import pytest
import torch
import transformers
from huggingface_hub import snapshot_download

TEXT = "Although the café was shut 😢, we waited — naïvely — for 3.5 hours; 雨が降った. Then we LEFT."


def ours(build, folder, precision, ids):
    command = [build / "bin/encoder_probe", folder, precision, *map(str, ids)]
    return np.loadtxt(subprocess.run(command, capture_output=True, check=True, text=True).stdout.splitlines())


def theirs(folder, ids):
    model = transformers.AutoModel.from_pretrained(folder, dtype=torch.float32).eval()
    with torch.inference_mode():
        return model(torch.tensor([ids])).last_hidden_state[0].numpy()


@pytest.mark.parametrize("dtype", [torch.float32, torch.float16, torch.bfloat16])
@pytest.mark.parametrize("family", ["Bert", "Roberta"])
def test_a_random_encoder_saved_with_a_head(build, tmp_path, family, dtype):
    torch.manual_seed(0)
    sizes = {"hidden_size": 64, "num_attention_heads": 2, "intermediate_size": 100, "num_hidden_layers": 2}
    config = getattr(transformers, f"{family}Config")(vocab_size=50, initializer_range=0.2, **sizes)
    getattr(transformers, f"{family}ForMaskedLM")(config).to(dtype).save_pretrained(tmp_path)
    ids = torch.randint(2, 50, (53,)).tolist()
    np.testing.assert_allclose(ours(build, tmp_path, "fp32", ids), theirs(tmp_path, ids), atol=2e-4)


@pytest.mark.parametrize(
    "name", ["intfloat/e5-small-v2", pytest.param("FacebookAI/roberta-base", marks=pytest.mark.slow)]
)
def test_a_pretrained_encoder(build, name):
    folder = snapshot_download(name, allow_patterns=["config.json", "tokenizer.json", "model.safetensors"])
    ids = transformers.PreTrainedTokenizerFast(tokenizer_file=f"{folder}/tokenizer.json")(TEXT)["input_ids"]
    expected = theirs(folder, ids)
    np.testing.assert_allclose(ours(build, folder, "fp32", ids), expected, atol=5e-4)
    found = ours(build, folder, "int8", ids)
    cosines = (found * expected).sum(1) / np.linalg.norm(found, axis=1) / np.linalg.norm(expected, axis=1)
    assert cosines.mean() > 0.98
