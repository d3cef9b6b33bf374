import { type AnyGame, type Line, type Log, LogError, replayLog } from "@tiltyard/engine";
import { type Act, actsKnownTo, Timeline } from "@tiltyard/review";
import { Commentary } from "./commentary.ts";
import type { Paint } from "./output.ts";

/** A seat, or with null someone who is told everything, beside the spectator's board. */
type Reader = number | null;

/** One state of a match, with what led to it and, in the last frame, what came after. */
interface Frame {
  before(reader: Reader): string[];
  board(reader: Reader): string;
  after?(reader: Reader): string[];
}

export interface Replay {
  title: string;
  seats: number;
  frames: Frame[];
  /** Where the log stops replaying. The frames go up to there. */
  fault?: LogError;
}

/** A line without what a seat could not know, or nothing if that is all of it. */
function linesKnownTo(seat: number, line: Line): Line[] {
  if ("seat" in line) return line.seat === seat ? [line] : [];
  if (line.type === "stopped") return [{ ...line, message: "" }];
  if (line.type === "forfeit" && !line.seats.includes(seat)) return [{ ...line, detail: "" }];
  return [line];
}

export function replayFrames(game: AnyGame, log: Log, paint: Paint): Replay {
  const replay: Replay = { title: "", seats: log.header.agents.length, frames: [] };
  let match: { commentary: Commentary; timeline: Timeline } | undefined;
  /** The lines since the last frame, less the moves, which are told when they take effect. */
  const pending: Line[] = [];
  try {
    replayLog(game, log, (line, referee) => {
      match ??= { commentary: new Commentary(referee, paint), timeline: new Timeline(referee) };
      const { commentary, timeline } = match;
      timeline.note(line);
      commentary.count(line);
      if (line.type === "match") replay.title = commentary.describe(line) ?? "";
      else if (line.type !== "move") pending.push(line);
      if (!("digest" in line)) return;
      for (const [{ acts, heading }, state, before] of timeline.take()) {
        const lines = pending.splice(0);
        replay.frames.push({
          before(reader) {
            const known = reader === null ? acts : actsKnownTo(reader, acts);
            return [
              ...(heading ? [commentary.heading(heading)] : []),
              ...describeAll(commentary, reader, lines, known),
              ...commentary.consequences(reader, before, state, known),
            ];
          },
          board: (reader) => commentary.board(reader, state),
        });
      }
    });
  } catch (error) {
    if (!(error instanceof LogError)) throw error;
    replay.fault = error;
  }
  replay.fault ??= log.damage?.error;
  const last = replay.frames.at(-1);
  if (!match || !last) return replay;
  const { commentary, timeline } = match;
  const ended = replay.fault || timeline.stopped || pending.some(({ type }) => type === "result");
  last.after = (reader) => {
    const waiting = timeline.unresolved().filter(({ seat }) => seat === (reader ?? seat));
    return [
      ...describeAll(commentary, reader, pending, []),
      ...waiting.flatMap((act) => commentary.move(act, "had chosen") ?? []),
      ...(ended ? [] : [paint("yellow", CUT_OFF)]),
      ...commentary.bill(reader),
    ];
  };
  return replay;
}

const CUT_OFF = "Unfinished: the log ends here. The match is still on, or its process was killed.";

function describeAll(commentary: Commentary, reader: Reader, lines: Line[], acts: Act[]) {
  const known = reader === null ? lines : lines.flatMap((line) => linesKnownTo(reader, line));
  return [
    ...known.flatMap((line) => commentary.describe(line) ?? []),
    ...acts.flatMap((act) => commentary.move(act) ?? []),
  ];
}

export function frameText({ before, board, after }: Frame, reader: Reader): string {
  return [...before(reader), "", board(reader), "", ...(after?.(reader) ?? [])].join("\n");
}

/** A whole replay as text. A step that showed the reader nothing is left out. */
export function replayText({ title, frames }: Replay, reader: Reader): string {
  const shown = frames.filter(
    ({ before, board, after }, index) =>
      after || before(reader).length > 0 || board(reader) !== frames[index - 1]?.board(reader),
  );
  return [title, ...shown.map((frame) => frameText(frame, reader))].join("\n");
}
