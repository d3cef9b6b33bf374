import { pick, type Random } from "@tiltyard/engine";
import { DEFAULT_POSITION } from "chess.js";
import { type Options, play, setup } from "./rules.ts";
import { goodMoves } from "./search.ts";

const PLIES = 6;

/** Where moves are forced, an opening runs on until it is one of this many, up to `MOST_PLIES`. */
const VARIETY = 500;
const MOST_PLIES = 12;

/** The moves that ordinary openings are made of, for either side. */
const NATURAL =
  /^(?:[cde][3-6]|[gb]3|g6|a6|N[cf][36]|Nb?d[27]|B(?:e2|d3|c4|f4|b2|g2|e7|f5|c5|g7))$/;

/**
 * Three moves each that lose no material, and from the usual start natural ones. They are drawn
 * rather than taken from a book, so that rounds rarely share an opening. It leaves at least half of
 * a short match to the agents, and stops before a mate or any other move that ends the match.
 */
export function opening(options: Options, _seats: number, random: Random): string[] {
  const usual = options.fen === DEFAULT_POSITION;
  const most = Math.min(usual ? PLIES : MOST_PLIES, Math.floor(options.plies / 2));
  const moves: string[] = [];
  let state = setup(options);
  let variety = 1;
  while (!state.scores && moves.length < most && (moves.length < PLIES || variety < VARIETY)) {
    const { names } = goodMoves(state, { depth: 1, work: 5000, followCaptures: true, slack: 25 });
    const natural = names.filter((name) => usual && NATURAL.test(name));
    const choices = natural.length > 0 ? natural : names;
    const move = pick(random, choices);
    variety *= choices.length;
    state = play(state, move);
    if (!state.scores) moves.push(move);
  }
  return moves;
}
