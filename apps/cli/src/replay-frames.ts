import { type AnyGame, type Log, LogError, replayLog } from "@tiltyard/engine";
import { Commentary } from "./commentary.ts";
import type { Paint } from "./output.ts";

/** One state of a match, with what led to it and, in the last frame, what came after. */
interface Frame {
  before: string[];
  board(reader: number | null): string;
  after: string[];
}

export interface Replay {
  title: string;
  seats: number;
  frames: Frame[];
  /** Where the log stops replaying. The frames go up to there. */
  fault?: LogError;
}

export function replayFrames(game: AnyGame, log: Log, paint: Paint): Replay {
  const replay: Replay = { title: "", seats: log.header.agents.length, frames: [] };
  let commentary: Commentary | undefined;
  let pending: string[] = [];
  let drawn = -1;
  try {
    replayLog(game, log, (line, referee) => {
      const teller = commentary ?? new Commentary(referee, paint);
      commentary = teller;
      const text = teller.describe(line);
      if (line.type === "match") replay.title = text ?? "";
      else if (text) pending.push(text);
      if (drawn === referee.steps.length) return;
      const { state } = referee;
      replay.frames.push({
        before: pending,
        board: (reader) => teller.board(reader, state),
        after: [],
      });
      pending = [];
      drawn = referee.steps.length;
    });
  } catch (error) {
    if (!(error instanceof LogError)) throw error;
    replay.fault = error;
  }
  replay.fault ??= log.damage?.error;
  replay.frames.at(-1)?.after.push(...pending, ...(commentary?.bill() ?? []));
  return replay;
}

export function frameText({ before, board, after }: Frame, reader: number | null): string {
  return [...before, "", board(reader), "", ...after].join("\n");
}
