"""A tiny random Llama in shards, with a tokenizer of Llama 2's kind."""

import json

import torch
import transformers
from tiny_training import CLAUSES
from tokenizers import Tokenizer, models, normalizers, trainers

PROMPT_WORDS = (
    "Stack2: Stack1: Queue1: Action (shift or reduce): shift reduce Span2: Span1: Nucleus label Relation "
    "(nucleus-nucleus, nucleus-satellite): nucleus-nucleus nucleus-satellite (cause, condition, list): "
    "cause condition list because if ..."
)


def tokenizer_settings():
    tokenizer = Tokenizer(models.BPE(unk_token="<unk>", byte_fallback=True, fuse_unk=True))
    tokenizer.normalizer = normalizers.Sequence([normalizers.Prepend("▁"), normalizers.Replace(" ", "▁")])
    words = [*PROMPT_WORDS.split(), *" ".join(CLAUSES).split(), *" ".join(CLAUSES).title().split()]
    tokenizer.train_from_iterator(
        words, trainers.BpeTrainer(special_tokens=["<unk>", "<s>", "</s>"], show_progress=False)
    )
    settings = json.loads(tokenizer.to_str())
    vocabulary = settings["model"]["vocab"]
    vocabulary |= {f"<0x{byte:02X}>": len(vocabulary) + byte for byte in range(256)}
    return settings


def write_llama(folder, tied=False):
    settings = tokenizer_settings()
    torch.manual_seed(0)
    config = transformers.LlamaConfig(
        vocab_size=len(settings["model"]["vocab"]),
        hidden_size=64,
        intermediate_size=96,
        num_hidden_layers=2,
        num_attention_heads=4,
        num_key_value_heads=2,
        initializer_range=0.1,
        tie_word_embeddings=tied,
        rope_theta=500,
    )
    transformers.LlamaForCausalLM(config).to(torch.bfloat16).save_pretrained(folder, max_shard_size="100KB")
    assert len(list(folder.glob("*.safetensors"))) > 1
    (folder / "tokenizer.json").write_text(json.dumps(settings))
