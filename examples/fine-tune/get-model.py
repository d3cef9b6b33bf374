"""Usage: get-model.py REPO FILE. Downloads a model from Hugging Face and saves it as a Q8_0 GGUF.

REPO may also be a folder that holds a model in BF16, such as one that was fine-tuned.
It knows SmolLM2 and dense Granite 4 only. Ollama's converter does not know Granite, and
llama.cpp's needs PyTorch, so this uses `gguf`, the library under llama.cpp's converter.
"""

import json
import struct
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import gguf
import numpy as np
from huggingface_hub import snapshot_download

# For each `model_type`: the architecture, and llama.cpp's name for its pre-tokenizer.
FAMILIES = {
    "llama": (gguf.MODEL_ARCH.LLAMA, "smollm"),
    "granitemoehybrid": (gguf.MODEL_ARCH.GRANITE, "dbrx"),
}
Tensors = Iterator[tuple[str, np.ndarray]]


def read_tensors(path: Path) -> Tensors:
    """The safetensors package cannot give BF16 to numpy, so the file is read directly."""
    data = np.memmap(path, mode="r")
    start = 8 + struct.unpack("<Q", data[:8])[0]
    header = json.loads(bytes(data[8:start]))
    header.pop("__metadata__", None)
    for name, entry in header.items():
        assert entry["dtype"] == "BF16", f"{name} is {entry['dtype']}, not BF16"
        first, last = entry["data_offsets"]
        values = gguf.dequantize(data[start + first : start + last], gguf.GGMLQuantizationType.BF16)
        yield name, values.reshape(entry["shape"])


def in_llama_layout(tensors: Tensors, config: dict) -> Tensors:
    head_size = config["hidden_size"] // config["num_attention_heads"]
    for name, values in tensors:
        if "q_proj" in name or "k_proj" in name:
            # llama.cpp rotates neighbouring rows of a head; transformers rotates its two halves.
            halves = values.reshape(-1, 2, head_size // 2, values.shape[1])
            yield name, halves.swapaxes(1, 2).reshape(values.shape)
        elif "shared_mlp.input_linear" in name:
            for part, half in zip(["gate", "up"], np.split(values, 2), strict=True):
                yield name.replace("shared_mlp.input_linear", f"mlp.{part}_proj"), half
        else:
            yield name.replace("shared_mlp.output_linear", "mlp.down_proj"), values


def add_shape(writer: gguf.GGUFWriter, config: dict) -> None:
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base((config.get("rope_parameters") or config)["rope_theta"])
    if "logits_scaling" in config:
        writer.add_attention_scale(config["attention_multiplier"])
        writer.add_embedding_scale(config["embedding_multiplier"])
        writer.add_residual_scale(config["residual_multiplier"])
        writer.add_logit_scale(config["logits_scaling"])


def add_tokenizer(writer: gguf.GGUFWriter, folder: Path, pre_tokenizer: str) -> None:
    tokenizer = json.loads((folder / "tokenizer.json").read_bytes())
    tokens = {at: (text, gguf.TokenType.NORMAL) for text, at in tokenizer["model"]["vocab"].items()}
    for added in tokenizer["added_tokens"]:
        kind = gguf.TokenType.CONTROL if added["special"] else gguf.TokenType.USER_DEFINED
        tokens[added["id"]] = (added["content"], kind)
    texts, kinds = zip(*(tokens[at] for at in range(len(tokens))), strict=True)
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre(pre_tokenizer)
    writer.add_token_list(texts)
    writer.add_token_types([int(kind) for kind in kinds])
    gguf.SpecialVocab(folder, load_merges=True).add_to_gguf(writer, quiet=True)
    template = folder / "chat_template.jinja"
    if template.exists() and writer.kv_data[0].get(gguf.Keys.Tokenizer.CHAT_TEMPLATE) is None:
        writer.add_chat_template(template.read_text())


def convert(folder: Path, out: Path) -> None:
    config = json.loads((folder / "config.json").read_bytes())
    architecture, pre_tokenizer = FAMILIES[config["model_type"]]
    writer = gguf.GGUFWriter(out, gguf.MODEL_ARCH_NAMES[architecture])
    writer.add_file_type(gguf.LlamaFileType.MOSTLY_Q8_0)
    add_shape(writer, config)
    add_tokenizer(writer, folder, pre_tokenizer)
    names = gguf.get_tensor_name_map(architecture, config["num_hidden_layers"])
    for name, values in in_llama_layout(read_tensors(folder / "model.safetensors"), config):
        kind = gguf.GGMLQuantizationType["Q8_0" if values.ndim == 2 else "F32"]
        renamed = names.get_name(name, try_suffixes=[".weight"])
        writer.add_tensor(renamed, gguf.quantize(values, kind), raw_dtype=kind)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


repo, target = sys.argv[1], Path(sys.argv[2])
target.parent.mkdir(parents=True, exist_ok=True)
with TemporaryDirectory(dir=target.parent) as scratch:
    folder = Path(repo)
    if not folder.is_dir():
        files = ["*.json", "*.jinja", "model.safetensors"]
        folder = Path(snapshot_download(repo, allow_patterns=files, local_dir=scratch))
    convert(folder, Path(scratch, "model.gguf"))
    Path(scratch, "model.gguf").rename(target)
