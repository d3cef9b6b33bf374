import { readMove, replySchema } from "@tiltyard/agents";
import {
  type AnyGame,
  type ForfeitLine,
  InputError,
  type Line,
  oneLine,
  type RefusedLine,
  type StoppedLine,
} from "@tiltyard/engine";
import { DEFAULT_CLOCK } from "../seats/clock.ts";
import { type Agent, isModel, parseAgent, splitSpec } from "../specs/agent.ts";
import { loadGame } from "../specs/games.ts";
import { modelSettings } from "../specs/model-agent.ts";
import { type MatchOptions, playMatch } from "./match.ts";

export const DOCTOR_TURNS = 3;

/** At this pace a tournament of a hundred short matches takes a day. */
const SLOW_SECONDS = 45;

interface DoctorOptions
  extends Pick<MatchOptions, "budget" | "clock" | "signal" | "notify" | "listen" | "out"> {
  agent: string | Agent;
  /** By default Connect Four, or chess for a chess engine. */
  game?: string | AnyGame;
  turns?: number;
}

export interface Diagnosis {
  agent: string;
  game: string;
  log: string | null;
  /** How many moves of the agent's were accepted. */
  moves: number;
  seconds_a_move: number | null;
  /** Null when some call had no known price. */
  cost_usd: number | null;
  /** What would cost the agent matches, or stop them, and what to change. */
  problems: string[];
  /** What is worth knowing, but does no harm. */
  notes: string[];
  /** Why the trial ended early, if that was no fault of the agent's. */
  stopped?: StoppedLine["cause"];
}

/** `lowered` is the limit that the server's room forced on the default `max_tokens`. */
function refusalAdvice(
  agent: Agent,
  { cause, move, reason }: RefusedLine,
  lowered?: number,
): string {
  const { max_tokens, constrain, reply } = modelSettings(agent);
  const constraining = constrain ? "" : ", or add constrain=true";
  if (reply === "text" && (cause === "prose" || cause === "blank" || cause === "malformed")) {
    return `No closing line: its replies do not end with "Move: MOVE". Choose a larger model${constraining}.`;
  }
  switch (cause) {
    case "prose":
      return `No tool calling: it answers in text instead of calling make_move. Add reply=text, which asks for the move in a closing line. If the model can call tools, check that its server has them on (--jinja for llama-server)${constraining}.`;
    case "blank":
      return `Empty replies: its server may be dropping tool calls that it cannot parse. Update the server, or add reply=text${constraining}.`;
    case "malformed":
      return `Broken tool calls: they hold no move that can be read. Choose a larger model, or add reply=text${constraining}.`;
    case "truncated":
      if (lowered !== undefined) {
        return `Replies cut off: it uses up ${lowered} tokens, all that its server has room for, before it moves. Lower effort, or raise the server's context or limit of tokens.`;
      }
      return `Replies cut off: it uses up ${max_tokens} tokens before it moves. Raise max_tokens or lower effort.`;
    case "refusal":
      return "Refusals: the model declines to answer. Reword the system prompt or strategy; a request to write out its reasoning is a common cause.";
  }
  const remedy = isModel(agent)
    ? `Choose a stronger model${constraining}.`
    : "Have it play an entry of legal_moves as it stands.";
  return `Illegal moves, such as ${JSON.stringify(oneLine(move, 60))}. ${oneLine(reason, 300)} ${remedy}`;
}

function forfeitAdvice(agent: Agent, { reason, detail }: ForfeitLine, clock: number): string {
  const because = detail ? ` (${oneLine(detail, 500).replace(/\.$/, "")})` : "";
  const faster = isModel(agent)
    ? "Lower effort, choose a faster model"
    : "Check that it connects, waits for its turn and calls make_move";
  return {
    timeout: `Too slow: it made no move in ${clock} s${because}. ${faster}, or raise --clock.`,
    crashed: `It crashed${because}. Run its command by hand, and read what it writes to stderr.`,
    resigned: "It resigned instead of playing.",
    illegal_moves: "It forfeited, after three refused attempts in one turn.",
  }[reason];
}

function problemsOf(agent: Agent, lines: readonly Line[], clock: number): string[] {
  const problems = new Map<string | undefined, string>();
  let lowered: number | undefined;
  for (const line of lines) {
    if (line.type === "call") lowered = Object(line.adjusted).max_tokens;
    if (line.type === "refused" && line.seat === 0 && !problems.has(line.cause)) {
      problems.set(line.cause, refusalAdvice(agent, line, lowered));
    }
    if (line.type === "forfeit") problems.set(line.type, forfeitAdvice(agent, line, clock));
  }
  return [...problems.values()];
}

function modelNotes(agent: Agent, lines: readonly Line[]): string[] {
  const calls = lines.filter((line) => line.type === "call");
  const repairs = new Set(
    calls.flatMap(({ reply }) => readMove(replySchema.parse(reply), modelSettings(agent)).repairs),
  );
  // Under constrain=true, Ollama is asked for the call as text.
  if (agent.settings?.constrain && agent.spec.startsWith("ollama:")) repairs.delete("call in text");
  const { max_tokens, dropped } = Object(calls.at(-1)?.adjusted);
  const notes = [
    max_tokens !== undefined &&
      `Its server has no room for the default max_tokens, so it is lowered to ${max_tokens}.`,
    dropped !== undefined &&
      `Its server refuses these, so they are left out: ${oneLine(dropped.join(", "), 200)}.`,
    repairs.size > 0 && `Its replies needed repairs: ${[...repairs].join("; ")}.`,
    calls.some(({ tokens }) => tokens.estimated) &&
      "Its server does not always count tokens, so they are estimated and a truncated prompt could go unnoticed.",
  ];
  return notes.filter((note) => note !== false);
}

/** A model's time is that of its calls, without any wait for a retry. */
function secondsAMove(agent: Agent, lines: readonly Line[], moves: number): number | null {
  let total = 0;
  for (const line of lines) {
    const timed = line.type === "call" || (line.type === "move" && !isModel(agent));
    if (timed && line.seat === 0) total += line.ms ?? 0;
  }
  return moves > 0 ? total / moves / 1000 : null;
}

/** Plays a few turns against `bot:random`, and says what is wrong with an agent. */
export async function diagnose(options: DoctorOptions): Promise<Diagnosis> {
  const { turns = DOCTOR_TURNS, clock = DEFAULT_CLOCK } = options;
  const agent = typeof options.agent === "string" ? parseAgent(options.agent) : options.agent;
  const { kind } = splitSpec(agent.spec);
  if (kind === "human") throw new InputError("A human needs no set-up. Play a match instead.");
  const chosen = options.game ?? (kind === "uci" ? "chess" : "connect4");
  const game = typeof chosen === "string" ? await loadGame(chosen) : chosen;

  let lines: readonly Line[] = [];
  let moves = 0;
  const report = await playMatch({
    ...options,
    game,
    clock,
    agents: [agent, ...Array(game.seats.min - 1).fill("bot:random")],
    onStart(match) {
      options.notify?.(
        `Playing ${game.name} up to turn ${turns}, with a limit of ${clock} s per turn.`,
      );
      lines = match.lines;
      match.listen(() => {
        moves = match.referee.turn(0) - 1;
        if (moves >= turns) match.stop("interrupted", "The trial is over.");
      });
    },
  });

  const stopped = moves < turns ? report.stopped : undefined;
  const seconds = secondsAMove(agent, lines, moves);
  const notes = isModel(agent) ? modelNotes(agent, lines) : [];
  if (seconds !== null && seconds > Math.min(SLOW_SECONDS, clock / 2)) {
    notes.push(`Slow: ${seconds.toFixed(1)} s per move, with a time limit of ${clock} s.`);
  }
  return {
    agent: agent.name,
    game: game.name,
    log: report.log,
    moves,
    seconds_a_move: seconds,
    cost_usd: report.cost_usd,
    problems: [
      ...problemsOf(agent, lines, clock),
      ...(stopped ? [stopped.message.replace(`${agent.name}: `, "")] : []),
    ],
    notes,
    stopped: stopped?.cause,
  };
}
