"""Parsing through llama.cpp's server, which runs a tiny random model on loopback."""

import json
import os
import shutil
import socket
import subprocess
import time

import gguf
import numpy as np
import pytest

WIDTH = 32


def write_model(path):
    """Its vocabulary is the bytes."""
    tokens = ["<unk>", "<s>", "</s>", "▁", *(f"<0x{byte:02X}>" for byte in range(256))]
    kinds = gguf.TokenType
    writer = gguf.GGUFWriter(path, "llama")
    writer.add_context_length(4096)
    writer.add_embedding_length(WIDTH)
    writer.add_feed_forward_length(WIDTH)
    writer.add_block_count(1)
    writer.add_head_count(1)
    writer.add_layer_norm_rms_eps(1e-5)
    writer.add_tokenizer_model("llama")
    writer.add_token_list(tokens)
    writer.add_token_types([kinds.UNKNOWN, kinds.CONTROL, kinds.CONTROL, kinds.NORMAL] + [kinds.BYTE] * 256)
    shapes = {
        "token_embd": (len(tokens), WIDTH),
        "output_norm": WIDTH,
        "blk.0.attn_norm": WIDTH,
        "blk.0.ffn_norm": WIDTH,
    }
    for name in "attn_q", "attn_k", "attn_v", "attn_output", "ffn_gate", "ffn_up", "ffn_down":
        shapes[f"blk.0.{name}"] = WIDTH, WIDTH
    generator = np.random.default_rng(0)
    for name, shape in shapes.items():
        writer.add_tensor(f"{name}.weight", generator.normal(0, 0.3, shape).astype(np.float32))
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


@pytest.fixture
def url(tmp_path):
    if not shutil.which("llama-server"):
        pytest.skip("llama.cpp's llama-server is not on the PATH")
    write_model(tmp_path / "tiny.gguf")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    options = (
        f"-m tiny.gguf --offline --host 127.0.0.1 --port {port} --api-key secret -t 1 --chat-template chatml"
    )
    log = tmp_path / "log"
    with log.open("w") as output:
        server = subprocess.Popen(
            ["llama-server", *options.split()], cwd=tmp_path, stdout=output, stderr=output
        )
    try:
        deadline = time.monotonic() + 120
        while "listening" not in log.read_text(errors="replace"):
            assert server.poll() is None and time.monotonic() < deadline, log.read_text(errors="replace")
            time.sleep(0.1)
        yield f"http://127.0.0.1:{port}/v1#tiny"
    finally:
        server.kill()
        server.wait()


def test_even_a_random_model_gives_a_tree_and_a_wrong_key_a_message(danwa, url):
    def parse(key, status):
        env = os.environ | {"DANWA_LLM_KEY": key, "no_proxy": "127.0.0.1"}
        edus = 'Zoë left\nbecause it "rained".\nNobody minded.\n'
        return danwa(
            "parse", "--model", url, "--from", "edus", "--to", "json", stdin=edus, env=env, status=status
        )

    assert len(json.loads(parse("secret", 0).stdout)["rst"]) == 5
    assert 'status 401 "Invalid API Key"' in parse("wrong", 1).stderr
