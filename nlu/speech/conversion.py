"""Turns a Whisper checkpoint from huggingface.co into a CTranslate2 model, without PyTorch."""

import json
import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2.specs import WhisperSpec
from safetensors.numpy import load_file
from tokenizers import Tokenizer

from nlu.arrays import Floats
from nlu.models import download

CHECKPOINT_FILES = ("config.json", "generation_config.json", "tokenizer.json", "model.safetensors")
TIMESTAMP_SECONDS = 0.02


def download_and_convert(name: str, into: Path) -> None:
    checkpoint = into / "checkpoint"
    download(f"openai/whisper-{name}", CHECKPOINT_FILES, checkpoint)
    convert(checkpoint, into)
    shutil.rmtree(checkpoint)


def convert(checkpoint: Path, into: Path) -> None:
    shape = json.loads((checkpoint / "config.json").read_text())
    generation = json.loads((checkpoint / "generation_config.json").read_text())
    weights = _Weights(load_file(checkpoint / "model.safetensors"), "model")

    spec = WhisperSpec(
        shape["encoder_layers"],
        shape["encoder_attention_heads"],
        shape["decoder_layers"],
        shape["decoder_attention_heads"],
    )
    _fill_encoder(spec.encoder, weights / "encoder")
    _fill_decoder(spec.decoder, weights / "decoder")
    spec.register_vocabulary(_vocabulary(checkpoint / "tokenizer.json", shape["vocab_size"]))
    spec.config.suppress_ids = generation["suppress_tokens"]
    spec.config.suppress_ids_begin = generation["begin_suppress_tokens"]
    spec.config.lang_ids = sorted(generation.get("lang_to_id", {}).values())
    spec.config.alignment_heads = generation["alignment_heads"]
    spec.validate()
    spec.optimize("int8")
    spec.save(str(into))
    shutil.copy(checkpoint / "tokenizer.json", into)


class _Weights:
    """The checkpoint's arrays below one dotted name."""

    def __init__(self, arrays: Mapping[str, Floats], name: str) -> None:
        self._arrays = arrays
        self._name = name

    def __truediv__(self, part: str | int) -> "_Weights":
        return _Weights(self._arrays, f"{self._name}.{part}")

    @property
    def weight(self) -> Floats:
        return self._arrays[f"{self._name}.weight"].astype(np.float32)

    @property
    def bias(self) -> Floats:
        """Zeros for attention keys, which have none."""
        bias = self._arrays.get(f"{self._name}.bias", np.zeros(len(self.weight)))
        return bias.astype(np.float32)


def _fill_encoder(spec: Any, weights: _Weights) -> None:
    _fill_linear(spec.conv1, weights / "conv1")
    _fill_linear(spec.conv2, weights / "conv2")
    _fill_stack(spec, weights)


def _fill_decoder(spec: Any, weights: _Weights) -> None:
    spec.embeddings.weight = spec.projection.weight = (weights / "embed_tokens").weight
    _fill_stack(spec, weights)
    for index, layer in enumerate(spec.layer):
        source = weights / "layers" / index
        cross = source / "encoder_attn"
        _fill_norm(layer.attention.layer_norm, source / "encoder_attn_layer_norm")
        _fill_linear(layer.attention.linear[0], cross / "q_proj")
        _fill_linear(layer.attention.linear[1], cross / "k_proj", cross / "v_proj")
        _fill_linear(layer.attention.linear[2], cross / "out_proj")


def _fill_stack(spec: Any, weights: _Weights) -> None:
    spec.position_encodings.encodings = (weights / "embed_positions").weight
    _fill_norm(spec.layer_norm, weights / "layer_norm")
    for index, layer in enumerate(spec.layer):
        source = weights / "layers" / index
        own = source / "self_attn"
        _fill_norm(layer.self_attention.layer_norm, source / "self_attn_layer_norm")
        _fill_linear(layer.self_attention.linear[0], own / "q_proj", own / "k_proj", own / "v_proj")
        _fill_linear(layer.self_attention.linear[1], own / "out_proj")
        _fill_norm(layer.ffn.layer_norm, source / "final_layer_norm")
        _fill_linear(layer.ffn.linear_0, source / "fc1")
        _fill_linear(layer.ffn.linear_1, source / "fc2")


def _fill_linear(spec: Any, *fused: _Weights) -> None:
    spec.weight = np.concatenate([part.weight for part in fused])
    spec.bias = np.concatenate([part.bias for part in fused])


def _fill_norm(spec: Any, weights: _Weights) -> None:
    spec.gamma, spec.beta = weights.weight, weights.bias


def _vocabulary(tokenizer_file: Path, size: int) -> list[str]:
    ids = Tokenizer.from_file(str(tokenizer_file)).get_vocab()
    tokens = sorted(ids, key=ids.__getitem__)
    # Some tokenizer files leave out the timestamps, which come last.
    return tokens + [f"<|{step * TIMESTAMP_SECONDS:.2f}|>" for step in range(size - len(tokens))]
