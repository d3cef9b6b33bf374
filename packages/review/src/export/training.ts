import { retryPrompt, systemPrompt } from "@tiltyard/agents";
import {
  type AnyGame,
  at,
  type CallLine,
  isDeclaredDraw,
  type Line,
  type Log,
  type Referee,
  replayLog,
} from "@tiltyard/engine";
import { isModel, isUsedCall } from "@tiltyard/host";

/** One decision of one seat: what it was shown, what it answered, and how its match ended. */
export interface Example {
  format: 1;
  match: string;
  game: string;
  seat: number;
  agent: string;
  turn: number;
  system: string;
  /** After a refusal, all the prompts of the turn so far, so that the board is among them. */
  prompt: string;
  reply: string;
  thinking?: string;
  /** As the referee spelled it or, if refused, as it was sent. Null if it was never judged. */
  move: string | null;
  say?: string;
  /** The seat that `say` was whispered to. */
  to?: number;
  accepted: boolean;
  /** Null for an unfinished match. `won` is null in a game where each seat earns for itself. */
  outcome: { score: number; rank: number; won: boolean | null; reason: string } | null;
}

/** An example, with what it takes to write it as a conversation. */
export interface Decision {
  example: Example;
  board: string;
  legal: readonly string[];
  /** Only a model's decision has one. */
  call?: CallLine;
}

type Exchange = Pick<Example, "seat" | "turn" | "prompt" | "reply" | "thinking">;

/**
 * A model's decisions are its calls. Another agent's are its moves, with the very prompts that a model
 * with default settings would have had in its place. The opening is nobody's decision.
 */
export function decisionsOf(game: AnyGame, log: Log): Decision[] {
  const { header, lines } = log;
  const result = lines.find((line) => line.type === "result");
  const systems = new Map<number, string>();
  const calls = new Map<number, Example>();
  const boards = new Map<number, Pick<Decision, "board" | "legal">>();
  /** For each seat, the attempts that were refused in its open turn. */
  const refused = new Map<number, { prompt: string; refusal: string }[]>();
  const latest = new Map<number, Example>();
  const decisions: Decision[] = [];

  function add(
    { seat, turn, prompt, ...exchange }: Exchange,
    referee: Referee,
    call?: CallLine,
  ): Example {
    const system =
      systems.get(seat) ?? systemPrompt(game.rules(referee.header.options, header.agents.length));
    systems.set(seat, system);
    const before = latest.get(seat);
    const outcome = result && {
      score: at(result.scores, seat),
      rank: at(result.ranks, seat),
      won: game.scoring === "value" ? null : (result.winners ?? [result.winner]).includes(seat),
      reason: isDeclaredDraw(result.forfeits ?? [], header.agents.length)
        ? "played"
        : result.reason,
    };
    const example: Example = {
      format: 1,
      match: header.id,
      game: header.game,
      seat,
      agent: at(header.agents, seat).name,
      turn,
      system,
      prompt: before?.turn === turn ? `${before.prompt}\n\n${prompt}` : prompt,
      ...exchange,
      move: null,
      accepted: false,
      outcome: outcome ?? null,
    };
    latest.set(seat, example);
    decisions.push({ example, board: "", legal: [], ...boards.get(seat), call });
    return example;
  }

  function onLine(line: Line, referee: Referee): void {
    if (isUsedCall(line) && isModel(at(header.agents, line.seat))) {
      const { seat, turn, prompt, reply, system } = line;
      if (system) systems.set(seat, system);
      const exchange = { seat, turn, prompt, reply: reply.text, thinking: reply.thinking };
      calls.set(seat, add(exchange, referee, line));
    } else if (line.type === "refused" || (line.type === "move" && !line.opening)) {
      const { seat, turn, move } = line;
      const [board, earlier] = [boards.get(seat)?.board ?? "", refused.get(seat) ?? []];
      const last = earlier.at(-1);
      const prompt = last ? retryPrompt(last.refusal, board, earlier) : board;
      if (line.type === "move") refused.delete(seat);
      else refused.set(seat, [...earlier, { prompt, refusal: referee.refusal(seat, line.reason) }]);
      const example = calls.get(seat) ?? add({ seat, turn, prompt, reply: move }, referee);
      calls.delete(seat);
      example.move = move;
      example.accepted = line.type === "move";
      if (line.type === "move") {
        const { say, to, note = example.thinking } = line;
        Object.assign(example, { say, to, thinking: note });
      }
    }
    for (const seat of referee.toMove) {
      boards.set(seat, { board: referee.prompt(seat), legal: referee.seatView(seat).legal });
    }
  }

  replayLog(game, log, onLine);
  return decisions;
}

export function examplesOf(game: AnyGame, log: Log): Example[] {
  return decisionsOf(game, log).map(({ example }) => example);
}
