#!/usr/bin/env bash
# Usage: run.sh FOLDER. Exports a strong bot's play, fine-tunes a small model on it, serves it, and
# gates it against the untrained model. See "Fine-tuning a small model" in docs/training-data.md.
# A step whose output is already in FOLDER is not repeated. The exit code is the gate's.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
out=${1:?Give a folder for the data, the models and the gate.}
model=${MODEL:-HuggingFaceTB/SmolLM2-135M-Instruct}
threads=${THREADS:-1}
port=${PORT:-8180}
game=(--game liars-dice --option dice=1)
export HF_HUB_DISABLE_TELEMETRY=1 OMP_NUM_THREADS=$threads

if [ ! -f "$out/sft.jsonl" ]; then
  tiltyard tournament --agent bot:level7 --agent bot:random "${game[@]}" --seed 1 \
    --rounds "${ROUNDS:-300}" --out "$out/teacher"
  # The rows are in the mode that the gate uses, so that it measures what was trained.
  tiltyard export "$out/teacher" --format sft --reply text --constrain --agent bot:level7 \
    --out "$out/sft.jsonl"
fi

[ -f "$out/trained/model.safetensors" ] || "${TRAIN_PYTHON:-python}" "$here/train.py" \
  "$model" "$out/sft.jsonl" "$out/trained" --minutes "${MINUTES:-8}" --threads "$threads"

servers=()
trap 'kill "${servers[@]}" 2>/dev/null || true' EXIT

# serve NAME SOURCE PORT: converts a model to GGUF, starts its server and waits for it.
serve() {
  [ -f "$out/$1.gguf" ] || "${GGUF_PYTHON:-python}" "$here/get-model.py" "$2" "$out/$1.gguf"
  : >"$out/$1.log"
  llama-server --model "$out/$1.gguf" --host 127.0.0.1 --port "$3" --threads "$threads" \
    --ctx-size 2048 --parallel 1 >"$out/$1.log" 2>&1 &
  servers+=($!)
  # The server's own log is asked, since another program may hold the port.
  until grep -q "server is listening" "$out/$1.log"; do
    kill -0 $! 2>/dev/null || { echo "llama-server stopped. See $out/$1.log." >&2 && exit 4; }
    sleep 1
  done
}
serve trained "$out/trained" "$port"
serve untrained "$model" $((port + 1))

# The untrained model writes no move unless it is constrained, and then nothing can be compared.
settings='reply=text&constrain=true&max_tokens=300'
tiltyard gate "${game[@]}" --expect better --seed 2 --concurrency 2 --max-rounds "${GATE_ROUNDS:-40}" \
  --candidate "trained=compatible:trained@http://127.0.0.1:$port/v1?$settings" \
  --baseline "untrained=compatible:untrained@http://127.0.0.1:$((port + 1))/v1?$settings" \
  --out "$out/gate"
