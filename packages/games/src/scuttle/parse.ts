import type { Parsed } from "@tiltyard/engine";
import { spoken, withDigits } from "../common/spelling.ts";
import { spell, stridesFor, type View } from "./rules.ts";

const MOVE =
  /^(?:(?:stride|step|move|pick|play|take):? ?)?(\d+)(?:[,;]? ?(?:and |with )?\(?(?:i )?(?:promise|promising|p):? ?(?:(\d+)(?: next(?: turn)?)?|none|nothing)\)?|,? no promise)?$/;

export function parse({ positions }: View, text: string): Parsed {
  const [, stride, promise] = MOVE.exec(withDigits(spoken(text))) ?? [];
  if (!stride) {
    return {
      refusal: 'A move is a stride, as in "3", or a stride and a promise, as in "3 promise 5".',
    };
  }
  const strides = stridesFor(positions.length);
  const wrong = [stride, promise].find((one) => one && !strides.includes(Number(one)));
  if (wrong)
    return { refusal: `There is no stride of ${wrong}. The strides are ${strides.join(", ")}.` };
  return { move: spell({ stride: Number(stride), promise: promise ? Number(promise) : null }) };
}
