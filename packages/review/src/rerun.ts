import { EventEmitter, once } from "node:events";
import { playModel, type Question, type Reply, replySchema } from "@tiltyard/agents";
import { LiveMatch } from "@tiltyard/arena";
import {
  type AnyGame,
  at,
  type CallLine,
  type Line,
  type Log,
  type MoveLine,
  oneLine,
  type RefusedLine,
  replayLog,
} from "@tiltyard/engine";
import type { Assignment } from "@tiltyard/host";
import { isModel, isUsedCall, modelSettings, storedAgent, withSeatClient } from "@tiltyard/host";
import { noLog } from "@tiltyard/store";

export type Rerun =
  { status: "same"; calls: number } | { status: "changed"; line: number; fault: string };

/** Says where two texts differ, with a little of each from there. */
function difference(what: string, logged: string, now: string): string | undefined {
  if (logged === now) return;
  let index = 0;
  while (logged[index] === now[index]) index++;
  const start = Math.max(0, index - 20);
  const [was, is] = [logged, now].map((text) => JSON.stringify(text.slice(start, index + 60)));
  return `${what} has changed from ${was} to ${is}`;
}

function outcome(line: Line): string {
  if (line.type === "refused") return `refused: ${line.cause ?? line.move}`;
  if (line.type !== "move") return line.type;
  const saying = line.to === undefined ? ", saying " : `, whispering to seat ${line.to} `;
  return [line.move, line.say ?? []].flat().join(saying);
}

/** The real loop in one seat, with the log in place of its model. */
class RecordedSeat {
  private readonly events = new EventEmitter();
  private question?: Question;
  private reply?: Reply;
  private failure?: string;

  constructor(private readonly assignment: Assignment) {}

  async play(): Promise<void> {
    const { agent, match, signal } = this.assignment;
    const ask = async (question: Question): Promise<Reply> => {
      this.question = question;
      this.events.emit("change");
      return (await once(this.events, "reply", { signal }))[0];
    };
    match.listen(() => this.events.emit("change"));
    await withSeatClient(this.assignment, "text", (client) =>
      playModel(client, modelSettings(agent), ask),
    ).catch((error) => {
      this.failure = `the loop fails: ${oneLine(error.message, 300)}`;
      this.events.emit("change");
    });
  }

  /** Lets the loop read the board as it stands now, as it did at the start of its turn. */
  async ready(): Promise<string | undefined> {
    while (this.owes() && !this.question && !this.failure) await once(this.events, "change");
    return this.failure;
  }

  compare({ system, tool, prompt, reply }: CallLine): string | undefined {
    if (!this.question) return "a call is recorded where the loop now makes none";
    const parsed = replySchema.safeParse(reply);
    if (!parsed.success) return "the recorded reply cannot be read";
    this.reply = parsed.data;
    const { conversation, news } = this.question;
    if (!this.owes()) this.answer();
    const [logged, offered] = [tool ?? conversation.tool ?? null, conversation.tool ?? null];
    return (
      difference("the system prompt", system ?? conversation.system, conversation.system) ??
      difference("the tool", JSON.stringify(logged), JSON.stringify(offered)) ??
      difference("the prompt", prompt, news)
    );
  }

  /** Hands the loop its reply only now, so that blind moves arrive in their logged order. */
  async act(logged: MoveLine | RefusedLine): Promise<string | undefined> {
    if (!this.reply) return "no call is recorded for this move";
    const { lines } = this.assignment.match;
    const { length } = lines;
    this.answer();
    while (lines.length === length && !this.question && !this.failure) {
      await once(this.events, "change");
    }
    const made = lines[length];
    return this.failure ?? difference("the move", outcome(logged), made ? outcome(made) : "");
  }

  private answer(): void {
    this.events.emit("reply", this.reply);
    this.question = this.reply = undefined;
  }

  private owes(): boolean {
    return this.assignment.match.referee.toMove.includes(this.assignment.seat);
  }
}

async function follow(
  match: LiveMatch,
  seats: Map<number, RecordedSeat>,
  line: Line,
): Promise<string | undefined> {
  for (const recordedSeat of seats.values()) {
    const failure = await recordedSeat.ready();
    if (failure) return failure;
  }
  if (line.type === "forfeit") match.forfeit(line.seats, line.reason);
  if (!("seat" in line) || (line.type === "move" && line.opening)) return;
  const recordedSeat = seats.get(line.seat);
  if (isUsedCall(line)) return recordedSeat?.compare(line);
  if (line.type !== "move" && line.type !== "refused") return;
  if (recordedSeat) return recordedSeat.act(line);
  // A refused whisper is logged without its words, and is refused again only if it has some.
  match.move(line.seat, line.type === "refused" ? { ...line, say: line.to } : line);
}

/**
 * Sends a log's model replies through today's loop and MCP server, and finds the first prompt or
 * move that comes out differently. It needs no key. A log that does not replay throws a LogError.
 */
export async function rerunLog(game: AnyGame, log: Log): Promise<Rerun> {
  const { header } = replayLog(game, log).referee;
  // A metered program made its own requests, so only its moves are played again.
  const calls = log.lines.filter(isUsedCall).filter(({ seat }) => isModel(at(header.agents, seat)));
  // As in a replay, a logged refusal stands even if the parser has since learned its spelling.
  let refused: RefusedLine | undefined;
  const parse: AnyGame["parse"] = (view, text) =>
    refused ? { refusal: refused.reason } : game.parse(view, text);
  // The log has replayed, so the limits and checks of new play have no say.
  const recorded = { ...game, parse, plugIn: undefined, maxTurns: () => Infinity };
  const match = LiveMatch.start(recorded, header, () => noLog);
  const end = new AbortController();
  const seats = new Map<number, RecordedSeat>();
  const playing: Promise<void>[] = [];
  try {
    for (const seat of new Set(calls.map((call) => call.seat))) {
      const agent = storedAgent(at(header.agents, seat));
      const recordedSeat = new RecordedSeat({ agent, match, seat, signal: end.signal });
      seats.set(seat, recordedSeat);
      playing.push(recordedSeat.play());
    }
    for (const [index, line] of log.lines.entries()) {
      refused = line.type === "refused" ? line : undefined;
      const fault = await follow(match, seats, line);
      if (fault) return { status: "changed", line: at(log.numbers, index), fault };
    }
    return { status: "same", calls: calls.length };
  } finally {
    end.abort();
    await Promise.all(playing);
  }
}
