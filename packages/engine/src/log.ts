import { z } from "zod";

export const LOG_FORMAT = 1;

const seat = z.int().min(0);
const turn = z.int().min(1);
const checksum = z.string().regex(/^[0-9a-f]+$/, "must be hexadecimal");
const amount = z.number().min(0);

/** The spec and settings are all that bears on how an agent plays. No key or token is in it. */
export const agentIdentity = z.object({
  name: z.string(),
  spec: z.string(),
  settings: z.record(z.string(), z.unknown()).optional(),
  /** What a host needs to seat the agent again, with no effect on play: a price, a key's variable. */
  hosting: z.record(z.string(), z.unknown()).optional(),
});

export const forfeitReason = z.enum(["resigned", "illegal_moves", "timeout", "crashed"]);

/** Bare text is played by the first seat to move. A fork also keeps the seat and remark. */
const openingMove = z.union([
  z.string(),
  z.object({ seat, move: z.string(), say: z.string().optional(), to: seat.optional() }),
]);

const header = z.object({
  type: z.literal("match"),
  format: z.literal(LOG_FORMAT),
  /** The release of Tiltyard that started the match. Logs of 0.1.0 have none. */
  tiltyard: z.string().optional(),
  id: z.string(),
  game: z.string(),
  version: z.int(),
  options: z.record(z.string(), z.unknown()),
  seed: z.string(),
  salt: z.string(),
  commitment: z.string(),
  agents: z.array(agentIdentity).min(1),
  /** False keeps each seat's remarks from the other seats. */
  talk: z.boolean(),
  /** The moves that the match starts with. Each also has its own line. */
  opening: z.array(openingMove).optional(),
  /** Seconds for each turn. */
  clock: amount.optional(),
  /** The spending cap in dollars, where the log has one of its own. */
  budget: amount.optional(),
  started: z.string().optional(),
  /** Of a game that was played elsewhere: the tags of its record. */
  imported: z.record(z.string(), z.string()).optional(),
  /** Never rated. */
  practice: z.boolean().optional(),
  /** The round of a run that the match belongs to, how many matches complete it, and the game's label. */
  round: z
    .looseObject({ id: z.string(), matches: z.int().min(1), label: z.string().optional() })
    .optional(),
  /** Of the state at set-up. */
  digest: z.string(),
});

const move = z.object({
  type: z.literal("move"),
  seat,
  turn,
  move: z.string(),
  say: z.string().optional(),
  /** The one seat that `say` was whispered to. */
  to: seat.optional(),
  /** The agent's private reasoning. */
  note: z.string().optional(),
  opening: z.literal(true).optional(),
  /** How many attempts were refused before it in this turn. */
  refusals: z.int().optional(),
  ms: amount.optional(),
  /** Of the state after the move. A blind move that leaves its turn open has `seal` instead. */
  digest: checksum.optional(),
  seal: checksum.optional(),
});

const refused = z.object({
  type: z.literal("refused"),
  seat,
  turn,
  move: z.string(),
  /** Set if the attempt was refused for whom it whispered to. */
  to: z.string().optional(),
  /** Why a reply held no move: prose, refusal, blank, truncated, malformed. */
  cause: z.string().optional(),
  reason: z.string(),
});

const forfeit = z.object({
  type: z.literal("forfeit"),
  seats: z.array(seat).min(1),
  reason: forfeitReason,
  detail: z.string().optional(),
  digest: z.string(),
});

/** Pairs a reservation with the line that settles it, where a seat can have several calls in flight. */
const id = z.int().min(0).optional();

/** The most that the seat's next call can cost. It counts in full unless a line settles it. */
const reserve = z.object({ type: z.literal("reserve"), seat, turn, id, usd: amount });

/** Settles a reservation whose call the provider rejected without billing it. */
const release = z.object({ type: z.literal("release"), seat, turn, id, reason: z.string() });

const call = z.looseObject({
  type: z.literal("call"),
  seat,
  turn,
  id,
  /** The system prompt, on the seat's first call. */
  system: z.string().optional(),
  /** What was new to the model in this call: the board, or why its last attempt was refused. */
  prompt: z.string(),
  reply: z.looseObject({
    text: z.string(),
    thinking: z.string().optional(),
    /** Its tool calls, as the model wrote them. */
    calls: z.array(z.looseObject({ name: z.string(), arguments: z.string() })).optional(),
    move: z.string().optional(),
    say: z.string().optional(),
  }),
  /** `input` is the whole prompt, cached parts included; `output` includes thinking. */
  tokens: z.looseObject({ input: amount, output: amount }),
  /** Null where the price is unknown; `counted_usd` then says what the budget was charged. */
  cost_usd: amount.nullable(),
  counted_usd: amount.optional(),
  ms: amount,
});

/** The match was left unfinished through no fault of an agent's. */
const stopped = z.object({
  type: z.literal("stopped"),
  cause: z.enum(["interrupted", "budget", "provider", "host"]),
  message: z.string(),
});

const resumed = z.object({
  type: z.literal("resumed"),
  budget: amount.optional(),
  clock: amount.optional(),
});

const result = z.object({
  type: z.literal("result"),
  scores: z.array(z.number()),
  /** Null unless exactly one seat won. */
  winner: seat.nullable(),
  /** Every winning seat. Logs of 0.1.0 lack it. */
  winners: z.array(seat).optional(),
  reason: z.enum(["played", ...forfeitReason.options]),
  /** Finishing order from 1. Equal seats share a rank, and forfeits come last. */
  ranks: z.array(z.int().min(1)),
  /** By seat, in a game that has them. */
  teams: z.array(z.string()).optional(),
  roles: z.array(z.string()).optional(),
  ending: z.string().optional(),
  forfeits: z.array(z.object({ seat, reason: forfeitReason })).optional(),
});

export const lineSchema = z.discriminatedUnion("type", [
  header,
  move,
  refused,
  forfeit,
  reserve,
  release,
  call,
  stopped,
  resumed,
  result,
]);

export type AgentIdentity = z.infer<typeof agentIdentity>;
export type ForfeitReason = z.infer<typeof forfeitReason>;
export type OpeningMove = z.infer<typeof openingMove>;
export type Header = z.infer<typeof header>;
export type MoveLine = z.infer<typeof move>;
export type RefusedLine = z.infer<typeof refused>;
export type ForfeitLine = z.infer<typeof forfeit>;
export type CallLine = z.infer<typeof call>;
export type StoppedLine = z.infer<typeof stopped>;
type ResultLine = z.infer<typeof result>;
export type LoggedResult = Omit<ResultLine, "type">;
export type Result = LoggedResult & { winners: number[] };
export type Line = z.infer<typeof lineSchema>;

/** The lines that a host adds. They have no effect on play. */
export type HostLine = Extract<
  Line,
  { type: "reserve" | "release" | "call" | "stopped" | "resumed" }
>;

/** All that a model answered, less its thinking: its text, then each tool call as it was written. */
export function replyText({ text, calls = [] }: CallLine["reply"]): string {
  return [text, ...calls.map((call) => `${call.name} ${call.arguments}`)]
    .filter(Boolean)
    .join("\n");
}

/** JSON Lines: of a log, or of any other stored records. */
export function formatLines(lines: readonly object[]): string {
  let text = "";
  for (const line of lines) text += `${JSON.stringify(line)}\n`;
  return text;
}
