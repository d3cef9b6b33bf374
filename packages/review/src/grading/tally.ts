import { at } from "@tiltyard/engine";
import type { MatchGrades } from "@tiltyard/store";

/** One agent's record in one game. The rates are over graded moves, and null without any. */
interface AgentGrades {
  agent: string;
  moves: number;
  graded: number;
  blunders: number;
  blunder_rate: number | null;
  mean_loss: number | null;
}

export interface GameGrades {
  game: string;
  basis: string;
  matches: number;
  /** Lowest mean loss first. */
  agents: AgentGrades[];
}

type Sums = Pick<AgentGrades, "moves" | "graded" | "blunders"> & { loss: number };

/** Adds up grades game by game, since each game measures loss in its own score. */
export class GradeTally {
  private readonly games = new Map<
    string,
    { basis: string; matches: number; agents: Map<string, Sums> }
  >();

  /** `names` holds the agent in each seat. */
  add({ game, basis, moves }: MatchGrades, names: readonly string[]): void {
    const record = this.games.get(game) ?? { basis, matches: 0, agents: new Map<string, Sums>() };
    this.games.set(game, record);
    record.matches++;
    for (const { seat, grade } of moves) {
      const sums = record.agents.get(at(names, seat)) ?? {
        moves: 0,
        graded: 0,
        blunders: 0,
        loss: 0,
      };
      record.agents.set(at(names, seat), sums);
      sums.moves++;
      if (!grade) continue;
      sums.graded++;
      sums.blunders += Number(grade.blunder);
      sums.loss += grade.loss;
    }
  }

  report(): GameGrades[] {
    return [...this.games].map(([game, { basis, matches, agents }]) => {
      const rows = [...agents].map(([agent, { loss, ...counts }]): AgentGrades => {
        const rate = (sum: number) => (counts.graded > 0 ? sum / counts.graded : null);
        return { agent, ...counts, blunder_rate: rate(counts.blunders), mean_loss: rate(loss) };
      });
      const loss = ({ mean_loss }: AgentGrades) => mean_loss ?? Number.MAX_VALUE;
      rows.sort((one, other) => loss(one) - loss(other) || (one.agent < other.agent ? -1 : 1));
      return { game, basis, matches, agents: rows };
    });
  }
}
