// A complete game: each seat holds secret cards and, all at once, bids one for each prize.
//   tiltyard games --check examples/high-card.mjs
//   tiltyard match examples/high-card.mjs bot:search bot:random
import { defineGame, outcomeScores, sample, z } from "tiltyard";

const DECK = Array.from({ length: 20 }, (_, card) => card + 1);

const deal = (random, cards, count) => sample(random, cards, count).sort((a, b) => a - b);

export default defineGame({
  name: "high-card",
  version: 1,
  summary: "Bid secret cards for prizes",
  seats: { min: 2, max: 4 },
  scoring: "outcome",
  chance: true,
  hidden: true,
  options: z.strictObject({
    prizes: z.int().min(2).max(8).default(5).describe("Prizes, and cards in each hand"),
  }),

  setup: ({ prizes }, seats, chance) => ({
    prizes: sample(chance("prizes"), DECK.slice(0, prizes)),
    seats: Array.from({ length: seats }, (_, seat) => ({
      hand: deal(chance(`hand ${seat}`), DECK, prizes),
      bids: [],
      points: 0,
      out: false,
    })),
  }),

  toAct(state) {
    const playing = state.seats.flatMap(({ out }, seat) => (out ? [] : [seat]));
    return state.prizes.length > 0 && playing.length > 1 ? playing : [];
  },

  // The only place where secrets are kept: other seats' hands are left out.
  view: (state, seat) => ({
    seat,
    prizes: state.prizes,
    seats: state.seats.map((own, index) => ({ ...own, hand: index === seat ? own.hand : null })),
  }),

  legalMoves: (view) => view.seats[view.seat].hand.map(String),

  apply(state, moves) {
    const [prize, ...prizes] = state.prizes;
    const highest = Math.max(...moves.map(({ move }) => Number(move)));
    const seats = state.seats.map((own, seat) => {
      if (own.out) return own;
      const bid = Number(moves.find((move) => move.seat === seat).move);
      const hand = own.hand.filter((card) => card !== bid);
      const points = own.points + (bid === highest ? prize : 0);
      return { hand, bids: [...own.bids, bid], points, out: false };
    });
    return { prizes, seats };
  },

  remove: (state, leaving) => ({
    ...state,
    seats: state.seats.map((own, seat) => (leaving.includes(seat) ? { ...own, out: true } : own)),
  }),

  scores: (state) => outcomeScores(state.seats.map(({ out, points }) => (out ? -1 : points))),

  // Deals the unseen hands afresh. The search bot and the leak test both rely on it.
  imagine: (view, random) => ({
    prizes: view.prizes,
    seats: view.seats.map((own) => {
      const unplayed = DECK.filter((card) => !own.bids.includes(card));
      return { ...own, hand: own.hand ?? deal(random, unplayed, view.prizes.length) };
    }),
  }),

  text(view) {
    const seats = view.seats.map(({ hand, bids, points, out }, seat) => {
      const who = hand ? `You (holding ${hand.join(" ") || "nothing"})` : `Seat ${seat}`;
      return `${who}: ${out ? "out" : `${points} points`}, has bid ${bids.join(" ") || "nothing"}`;
    });
    return [`Prizes left, next first: ${view.prizes.join(" ") || "none"}`, ...seats].join("\n");
  },

  // Optional. The page shows it as an image, from the view of whoever is watching.
  draw(view) {
    const card = (value, column, row, fill) =>
      `<g transform="translate(${130 + 46 * column} ${12 + 64 * row})">` +
      `<rect width="40" height="52" rx="6" fill="${fill}"/>` +
      `<text x="20" y="33" text-anchor="middle">${value}</text></g>`;
    const title = (words, row) => `<text x="12" y="${45 + 64 * row}" fill="#fff">${words}</text>`;
    const rows = view.seats.flatMap(({ hand, bids, points }, seat) => [
      title(`Seat ${seat}: ${points}`, seat + 1),
      ...bids.map((bid, column) => card(bid, column, seat + 1, "#a9c4b4")),
      ...(hand ?? view.prizes.map(() => "?")).map((held, column) =>
        card(held, bids.length + column, seat + 1, "#fff"),
      ),
    ]);
    const played = Math.max(...view.seats.map(({ bids }) => bids.length));
    const prizes = view.prizes.map((prize, column) => card(prize, played + column, 0, "#f2c94c"));
    const size = `${136 + 46 * (played + prizes.length)} ${76 + 64 * view.seats.length}`;
    return (
      `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${size}" font-family="sans-serif" font-size="20">` +
      `<rect width="100%" height="100%" rx="10" fill="#1f5c3d"/>` +
      `${title("Prizes", 0)}${prizes.join("")}${rows.join("")}</svg>`
    );
  },

  rules: ({ prizes }, seats) =>
    `Each of ${seats} seats holds ${prizes} secret cards from its own deck of 1 to 20. ` +
    "For each prize in turn, all bid one card at once, and every highest bid scores the prize. " +
    "Most points wins. A move is the number on one of your cards.",

  strategies: { thrifty: "Spend low cards on small prizes and high cards on large ones." },
});
