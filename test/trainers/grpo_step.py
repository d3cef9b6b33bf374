"""Takes one step of TRL's GRPO trainer on GameEnv, and prints its figures."""

import json
import sys
from functools import partial
from importlib.resources import files

from datasets import Dataset
from transformers import AutoTokenizer
from trl import GRPOConfig, GRPOTrainer

from tiltyard import GameEnv

model, url, folder = sys.argv[1:]
tokenizer = AutoTokenizer.from_pretrained(model, padding_side="left")
# The model's own template has no tools. This one has, with the same special tokens.
tokenizer.chat_template = (files("trl") / "chat_templates" / "qwen2_5.jinja").read_text()

# The model has never learned to call a tool, so each token of two calls is favoured after the
# tokens before it. It still chooses between the two.
start = tokenizer.encode("<|im_start|>assistant\n")
favoured = set()
for move in ("accept", "walk"):
    call = json.dumps({"name": "make_move", "arguments": {"move": move}})
    tokens = start + tokenizer.encode(f"<tool_call>\n{call}\n</tool_call><|im_end|>")
    favoured |= {tuple(tokens[: end + 1]) for end in range(len(start), len(tokens))}

config = GRPOConfig(
    output_dir=folder,
    max_steps=1,
    num_generations=4,
    per_device_train_batch_size=4,
    max_completion_length=48,
    temperature=5.0,
    generation_kwargs={"sequence_bias": [[list(tokens), 500.0] for tokens in favoured]},
    use_cpu=True,
    bf16=False,
    gradient_checkpointing=False,
    logging_steps=1,
    save_strategy="no",
    report_to="none",
)
trainer = GRPOTrainer(
    model=model,
    processing_class=tokenizer,
    args=config,
    train_dataset=Dataset.from_list(
        [{"prompt": [{"role": "user", "content": ""}], "seed": 1, "seat": 1}]
    ),
    environment_factory=partial(GameEnv, url),
)
trainer.train()
print(json.dumps(trainer.state.log_history[0]))
