"""Fine-tunes a model with TRL, on the CPU, on a file from `tiltyard export --format sft`."""

import argparse
import os
import time

os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"

import torch
from datasets import load_dataset
from transformers import AutoModelForCausalLM, TrainerCallback
from trl import SFTConfig, SFTTrainer

BATCH = 2


class Deadline(TrainerCallback):
    """Ends training after the first step that passes the time limit."""

    def __init__(self, seconds: float) -> None:
        self.end = time.monotonic() + seconds

    def on_step_end(self, args, state, control, **kwargs) -> None:
        if time.monotonic() >= self.end:
            control.should_training_stop = True


def split(row: dict) -> dict:
    """In this form TRL learns the answer alone, and not the rules and the board."""
    return {"prompt": row["messages"][:-1], "completion": row["messages"][-1:]}


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("model", help="a name on Hugging Face, or a folder")
parser.add_argument("data", help="the exported file")
parser.add_argument("out", help="the folder for the trained model")
parser.add_argument("--minutes", type=float, default=8, help="the limit of wall time")
parser.add_argument("--threads", type=int, default=1)
parser.add_argument("--layers", type=int, default=8, help="how many of the last layers learn")
flags = parser.parse_args()

torch.set_num_threads(flags.threads)
model = AutoModelForCausalLM.from_pretrained(flags.model, dtype=torch.float32)
# Frozen layers below the trained ones need no backward pass.
model.requires_grad_(False)
model.model.layers[-flags.layers :].requires_grad_(True)

rows = load_dataset("json", data_files=flags.data, split="train")
trainer = SFTTrainer(
    model=model,
    train_dataset=rows.map(split, remove_columns="messages"),
    args=SFTConfig(
        output_dir=flags.out,
        use_cpu=True,
        per_device_train_batch_size=BATCH,
        learning_rate=1e-4,
        lr_scheduler_type="constant",
        gradient_checkpointing=False,
        max_length=None,
        save_strategy="no",
        report_to="none",
        disable_tqdm=True,
    ),
)
trainer.add_callback(Deadline(flags.minutes * 60))
steps = trainer.train().global_step
model.to(torch.bfloat16)
trainer.save_model()
print(f"Trained for {steps} steps of {BATCH} rows. The file has {len(rows)}.")
