"""What danwa's model is timed against. All weights are random, which does not change the arithmetic."""

import ctypes
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import onnxruntime
import torch
import transformers
from huggingface_hub import hf_hub_download
from onnxruntime.quantization import quantize_dynamic
from tokenizers import Tokenizer

KEPT, CONTEXT = 400, 55  # isanlp_rst keeps 400 tokens of each window of 510.


def seconds_of(work: Callable[[], object], clock: Callable[[], float] = time.perf_counter) -> float:
    start = clock()
    work()
    return clock() - start


def prepare_torch(threads: int) -> None:
    # Keeping freed memory (M_TRIM_THRESHOLD, M_MMAP_MAX) spares PyTorch its page faults.
    ctypes.CDLL(None).mallopt(-1, 2**31 - 1)
    ctypes.CDLL(None).mallopt(-4, 0)
    torch.set_num_threads(threads)


def token_counts(encoder: str, texts: list[str]) -> list[int]:
    tokenizer = Tokenizer.from_file(hf_hub_download(encoder, "tokenizer.json"))
    return [len(tokenizer.encode(" ".join(text.split()), add_special_tokens=False).ids) for text in texts]


def roberta_base_cpu_seconds(texts: list[str]) -> float:
    """A bare fp32 pass on one thread, in windows of 512 that do not overlap."""
    prepare_torch(1)
    config = transformers.AutoConfig.for_model("roberta", max_position_embeddings=514)
    model = transformers.AutoModel.from_config(config, add_pooling_layer=False).eval()
    windows = [
        torch.full((1, min(510, size - start) + 2), 5)
        for size in token_counts("FacebookAI/roberta-base", texts)
        for start in range(0, size, 510)
    ]
    with torch.inference_mode():
        model(windows[0])
        return seconds_of(lambda: [model(window) and None for window in windows], time.process_time)


def isanlp_encoder_seconds(texts: list[str], threads: int) -> float:
    """XLM-R large in fp32, as isanlp_rst runs it, without its start-up, tokenizer, segmenter and parser."""
    prepare_torch(threads)
    sizes = {
        "hidden_size": 1024,
        "num_hidden_layers": 24,
        "num_attention_heads": 16,
        "intermediate_size": 4096,
    }
    config = transformers.AutoConfig.for_model("xlm-roberta", max_position_embeddings=514, **sizes)
    model = transformers.AutoModel.from_config(config).eval()
    windows = []
    for size in token_counts("FacebookAI/xlm-roberta-base", texts):
        for start in range(0, size, KEPT):
            windows.append(torch.full((1, min(size, start + KEPT + CONTEXT) - max(0, start - CONTEXT)), 5))
    with torch.inference_mode():
        model(windows[0])
        return seconds_of(lambda: [model(window) and None for window in windows])


def export_int8(shape: dict[str, int], folder: Path) -> Path:
    """BERT on ONNX Runtime's fused operators, as its optimiser leaves a graph that it wholly recognises."""
    width, inner = shape["width"], shape["inner"]
    generator = np.random.default_rng(0)
    nodes: list[onnx.NodeProto] = []
    weights: list[onnx.TensorProto] = []

    def weight(*size: int, mean: float = 0) -> str:
        values = generator.normal(mean, 0.03, size).astype(np.float32)
        weights.append(onnx.numpy_helper.from_array(values, f"weight{len(weights)}"))
        return str(weights[-1].name)

    def node(operator: str, *inputs: str, **attributes: Any) -> str:
        name, domain = f"node{len(nodes)}", "" if operator in ("Gather", "MatMul") else "com.microsoft"
        nodes.append(onnx.helper.make_node(operator, inputs, [name], name, domain=domain, **attributes))
        return name

    def add_and_norm(x: str, residual: str) -> str:
        return node(
            "SkipLayerNormalization", x, residual, weight(width, mean=1), weight(width), weight(width)
        )

    x = node("Gather", weight(shape["vocabulary"], width), "ids")
    for _ in range(shape["layers"]):
        attended = node("Attention", x, weight(width, 3 * width), weight(3 * width), num_heads=shape["heads"])
        x = add_and_norm(node("MatMul", attended, weight(width, width)), x)
        hidden = node("BiasGelu", node("MatMul", x, weight(width, inner)), weight(inner))
        x = add_and_norm(node("MatMul", hidden, weight(inner, width)), x)
    ids = onnx.helper.make_tensor_value_info("ids", onnx.TensorProto.INT64, [1, "length"])
    states = onnx.helper.make_tensor_value_info(x, onnx.TensorProto.FLOAT, [1, "length", width])
    versions = [onnx.helper.make_opsetid("", 17), onnx.helper.make_opsetid("com.microsoft", 1)]
    graph = onnx.helper.make_graph(nodes, "encoder", [ids], [states], weights)
    model = onnx.helper.make_model(graph, opset_imports=versions, ir_version=8)
    types = {"DefaultTensorType": onnx.TensorProto.FLOAT}
    quantize_dynamic(model, folder / "int8.onnx", per_channel=True, reduce_range=True, extra_options=types)
    return folder / "int8.onnx"


def onnx_runtime_seconds(shape: dict[str, int], windows: list[list[int]], threads: int) -> float:
    """Fused, dynamic int8; the better of threads inside an operation and one window a thread."""
    feeds = [{"ids": np.array([window])} for window in windows]

    def timed(model: Path, inside: int, across: int) -> float:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = inside
        session = onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
        session.run(None, feeds[0])
        with ThreadPoolExecutor(across) as pool:
            return min(
                seconds_of(lambda: list(pool.map(lambda f: session.run(None, f), feeds))) for _ in range(3)
            )

    with tempfile.TemporaryDirectory() as folder:
        model = export_int8(shape, Path(folder))
        return min(timed(model, threads, 1), timed(model, 1, threads))
