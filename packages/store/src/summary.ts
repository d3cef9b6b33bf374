import {
  type ForfeitReason,
  figuresOf,
  isDeclaredDraw,
  type Line,
  luckOf,
  playedUnmetered,
  type Referee,
  type Scoring,
  servedModels,
  sha256,
  spending,
} from "@tiltyard/engine";

/** One seat of a finished match. Counts that are zero are left out, to keep the index small. */
export interface SeatSummary {
  agent: string;
  score: number;
  rank: number;
  /** In a game that has them, as they stood at the end. */
  team?: string;
  role?: string;
  /** The agent's own moves, without the opening's. */
  moves: number;
  /** The judge's zero-mean correction: `score - luck` has the same mean and less noise. */
  luck?: number;
  refused?: number;
  forfeit?: ForfeitReason;
  /** A model's time in calls, or another agent's time on the clock. */
  ms?: number;
  calls?: number;
  input?: number;
  output?: number;
  usd?: number;
  /** The part of `usd` that was reserved for calls which never ended. Their real cost is unknown. */
  abandoned_usd?: number;
  /** `usd` is only an upper bound. */
  unknown_price?: true;
  /** An outside agent that made no model call through the host. */
  unmetered?: true;
  /** The models that answered its calls, where their server named them. */
  served?: string[];
}

/** All that standings need to know of a finished match. It is one line of a run's index. */
export interface MatchSummary {
  id: string;
  /** Its label in the run, if it has one. */
  game: string;
  scoring: Scoring;
  /** Matches on one seed are one sample. */
  seed: string;
  /** The round's id and how many matches complete it. Absent for a match outside any run. */
  round?: { id: string; matches: number; number?: number; stage?: number };
  /** The opening's moves included. */
  moves: number;
  seats: SeatSummary[];
  figures?: Record<string, number>;
  /**
   * Only in a game without chance: 13 hexadecimal digits that are equal for matches with the same
   * moves and forfeits from the same start. With the same agents in the same seats, they count once.
   */
  play?: string;
}

/** See `MatchSummary.play`. A turn's digest covers its moves, in whatever order they arrived. */
export function playDigest(lines: readonly Line[]): string {
  let text = "";
  for (const line of lines) {
    if (line.type === "move" || line.type === "match") text += line.digest ?? "";
    else if (line.type === "forfeit") text += ` ${line.seats} ${line.digest} `;
  }
  return sha256(text).slice(0, 13);
}

/** Sums up a match that has its result. `lines` is its whole log. */
export function summarize(referee: Referee, lines: readonly Line[]): MatchSummary {
  const { game, header, result } = referee;
  if (!result) throw new RangeError(`Match ${header.id} has no result`);
  const luck = luckOf(referee);
  const { forfeits = [] } = result;
  const drawn = isDeclaredDraw(forfeits, header.agents.length);
  const seats = header.agents.map((agent, seat): SeatSummary => {
    const summary: SeatSummary = {
      agent: agent.name,
      score: result.scores[seat] ?? 0,
      rank: result.ranks[seat] ?? 1,
      moves: 0,
    };
    if (result.teams) summary.team = result.teams[seat];
    if (result.roles) summary.role = result.roles[seat];
    if (luck?.[seat]) summary.luck = luck[seat];
    const forfeit = forfeits.find((forfeit) => forfeit.seat === seat);
    if (forfeit && !drawn) summary.forfeit = forfeit.reason;
    if (playedUnmetered(agent, lines, seat)) summary.unmetered = true;
    return summary;
  });
  let moves = 0;
  let metered = false;
  for (const line of lines) {
    if (line.type === "move") moves++;
    metered ||= line.type === "call" || line.type === "reserve";
    const seat = "seat" in line ? seats[line.seat] : undefined;
    if (!seat) continue;
    if (line.type === "refused") seat.refused = (seat.refused ?? 0) + 1;
    if (line.type !== "move" || line.opening) continue;
    seat.moves++;
    if (line.ms) seat.ms = (seat.ms ?? 0) + line.ms;
  }
  for (const [seat, summary] of metered ? seats.entries() : []) {
    const { unknownPrice, abandonedUsd, ...used } = spending(lines, seat);
    if (used.calls === 0 && used.usd === 0) continue;
    const ms = lines.reduce(
      (sum, line) => sum + (line.type === "call" && line.seat === seat ? line.ms : 0),
      0,
    );
    Object.assign(summary, used, { ms }, unknownPrice && { unknown_price: true });
    if (abandonedUsd > 0) summary.abandoned_usd = abandonedUsd;
    const served = servedModels(lines, seat);
    if (served.length > 0) summary.served = served;
  }
  const { id, seed, round } = header;
  const figures = figuresOf(referee);
  const play = game.chance ? undefined : playDigest(lines);
  const label = round?.label ?? game.name;
  return { id, game: label, scoring: game.scoring, seed, round, moves, seats, figures, play };
}

/** What a seat's play cost. Abandoned calls are left out, since they say nothing about the agent. */
export function playCost({ usd = 0, abandoned_usd = 0 }: SeatSummary): number {
  return usd - abandoned_usd;
}

/** To resign is a way of losing, and no fault. */
export function isFault({ forfeit }: Pick<SeatSummary, "forfeit">): boolean {
  return forfeit !== undefined && forfeit !== "resigned";
}
