"""Takes a step of TRL's SFT or DPO trainer on each exported file, and prints what it learned on."""

import json
import sys
from importlib.resources import files

from datasets import load_dataset
from transformers import AutoConfig, AutoModelForCausalLM, AutoTokenizer
from trl import DPOConfig, DPOTrainer, SFTConfig, SFTTrainer

folder, *names = sys.argv[1:]
tokenizer = AutoTokenizer.from_pretrained(folder)
# The model's own template has no tools. This one has, with the same special tokens.
tokenizer.chat_template = (files("trl") / "chat_templates" / "qwen2_5.jinja").read_text()
shape = AutoConfig.from_pretrained(
    folder, num_hidden_layers=1, hidden_size=18, intermediate_size=18, dtype="float32"
)
settings = {
    "output_dir": "out",
    "max_steps": 1,
    "per_device_train_batch_size": 1,
    "max_length": None,
    "use_cpu": True,
    "bf16": False,
    "save_strategy": "no",
    "report_to": "none",
}

seen = {}
for name in names:
    rows = load_dataset("json", data_files=name, split="train")
    model = AutoModelForCausalLM.from_config(shape)
    # A large file is there to be loaded, and its first rows are enough to train on.
    given = {"train_dataset": rows.take(min(len(rows), 40)), "processing_class": tokenizer}
    if "messages" in rows.column_names:
        trainer = SFTTrainer(model, args=SFTConfig(**settings), **given)
        column = "input_ids"
    else:
        reference = AutoModelForCausalLM.from_config(shape)
        trainer = DPOTrainer(model, reference, args=DPOConfig(**settings), **given)
        column = "chosen_ids"
    texts = [tokenizer.decode(ids) for ids in trainer.train_dataset[column]]
    seen[name] = {"rows": len(rows), "texts": texts, "loss": trainer.train().training_loss}
print(json.dumps(seen))
