import { type Briefing, readBriefing, readResource, schemaOf } from "./briefing.ts";
import type { Conversation, Exchange, ModelSettings, Reply } from "./model.ts";
import { CAUSES, type ReplyMode, readMove } from "./read-move.ts";
import { type Observation, playSeat, type SeatClient, type Submission } from "./seat-client.ts";

/** One finished model call. Its prompt is what was new to the model: a board, or a refusal. */
interface Call extends Exchange {
  turn: number;
}

/** What a seat had done before its match was interrupted. */
export interface Past {
  calls: readonly Call[];
  /** What the arena answered, if it refused the last call's move. */
  refusal?: string;
}

export interface Question {
  turn: number;
  /** What is new to the model since its last call. */
  news: string;
  conversation: Conversation;
}

/** Gets a reply, and returns once it is recorded. Whatever it throws ends the loop. */
type Ask = (question: Question) => Promise<Reply>;

/** A reply that is blank or cut short would make the next request invalid if it were sent back. */
function canEcho({ stop, calls, text, native }: Reply): boolean {
  return !stop && native !== undefined && (calls.length > 0 || text.trim() !== "");
}

/** Joins the prompts on either side of a reply that cannot be sent back, so that roles alternate. */
export function buildHistory(
  calls: readonly Exchange[],
  news: string,
): Pick<Conversation, "history" | "prompt"> {
  const history: Exchange[] = [];
  let unanswered = "";
  for (const { prompt, reply } of calls) {
    if (canEcho(reply)) history.push({ prompt: unanswered + prompt, reply });
    unanswered = canEcho(reply) ? "" : `${unanswered}${prompt}\n\n`;
  }
  return { history, prompt: unanswered + news };
}

/** What follows a refused attempt. The board is repeated only if none of the turn's prompts had it. */
export function retryPrompt(
  refusal: string | undefined,
  board: string,
  earlier: readonly { prompt: string }[],
  lead = "Refused.",
): string {
  const feedback = `${lead} ${refusal}`;
  return earlier.some(({ prompt }) => prompt.endsWith(board)) ? feedback : `${feedback}\n${board}`;
}

/** The board or, after a refusal, its reason. */
export function nextPrompt(
  board: string,
  attempts: readonly Exchange[],
  refusal: string | undefined,
  mode: ReplyMode,
): string {
  const last = attempts.at(-1);
  if (!last) return board;
  const { cause } = readMove(last.reply, mode);
  return retryPrompt(refusal, board, attempts, cause && CAUSES[mode.reply][cause]);
}

/** A model is told of `to` only in a game with whispers, so elsewhere it is a stray argument. */
export function submissionOf(reply: Reply, mode: ReplyMode, whispers = false): Submission {
  const reading = readMove(reply, mode);
  return whispers ? reading : { ...reading, to: undefined };
}

/** Plays a seat with a model. All that it knows of the game comes from the MCP server. */
export async function playModel(
  seat: SeatClient,
  settings: ModelSettings,
  ask: Ask,
  past: Past = { calls: [] },
): Promise<void> {
  let calls = [...past.calls];
  let briefing: Briefing | undefined;

  async function choose(observation: Observation, refused?: string): Promise<Submission> {
    const { match, turn } = observation;
    const submit = (reply: Reply) => submissionOf(reply, settings, observation.talk?.whispers);
    const attempts = calls.filter((call) => call.turn === turn);
    const last = attempts.at(-1);
    const refusal = last && last === past.calls.at(-1) ? (refused ?? past.refusal) : refused;
    // A reply that was paid for before an interruption, and never reached the arena.
    if (last && refusal === undefined) return submit(last.reply);

    briefing ??= await readBriefing(seat.client, observation, settings);
    const board = await readResource(seat.client, `tiltyard://matches/${match}/board`);
    const news = nextPrompt(board, attempts, refusal, settings);
    if (settings.memory === "turn") calls = attempts;
    const conversation = {
      key: `${match}-${observation.seat}`,
      system: briefing.system,
      sayLimit: briefing.sayLimit,
      ...schemaOf(briefing.tool, observation.legal_moves, settings),
      ...buildHistory(calls, news),
    };
    const reply = await ask({ turn, news, conversation });
    calls.push({ turn, prompt: news, reply });
    return submit(reply);
  }

  await playSeat(seat, choose);
}
