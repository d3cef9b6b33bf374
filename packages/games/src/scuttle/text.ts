import { at, type Narration, SAY_LIMIT } from "@tiltyard/engine";
import { gains, type Options, promised, record, stridesFor, toAct, type View } from "./rules.ts";

export function rules({ length, turns }: Options, seats: number): string {
  return [
    `Scuttle is a race for ${seats} crabs. Each turn all pick a stride at once, blind: ${stridesFor(seats).join(", ")}.`,
    "Each crab starts at 0, 1 or 2, by lot.",
    "A crab moves that far only if no other picked the same stride. Equal picks cancel, and those crabs stay put.",
    `The race ends after the turn in which a crab reaches ${length}, or after turn ${turns}. Crabs rank by distance, past the line too. Finish ahead of as many as you can.`,
    'A move is a stride, as in "3". "3 promise 5" also promises a stride of 5 for the next turn. All see a promise, and whether it is kept, but it binds nobody.',
    `With a move you may say up to ${SAY_LIMIT} characters to all, or whisper them to one rival by giving its seat in to. Others never learn of a whisper.`,
    "Promises and remarks arrive once the turn is played, so use them to bargain over the next one.",
  ].join("\n");
}

const name = (seat: number, { seat: reader }: View) =>
  `Seat ${seat}${seat === reader ? " (you)" : ""}`;

export function narrate(before: View, after: View): Narration[] {
  const left = after.out.slice(before.out.length);
  const moves = after.history[before.history.length];
  if (!moves) return left.map((seat) => ({ text: `${name(seat, after)} left the race.` }));
  const gained = gains(moves.map((made) => made?.stride));
  const lines = moves.flatMap((made, seat) => {
    if (!made) return [];
    const due = promised(before, seat);
    const promiseNote =
      due === null ? "" : due === made.stride ? " as promised" : `, breaking a promise of ${due},`;
    const result = at(gained, seat) > 0 ? `moved to ${after.positions[seat]}` : "was blocked";
    const next = made.promise === null ? "" : ` Promised ${made.promise} next.`;
    return [
      {
        seat,
        text: `${name(seat, after)} picked ${made.stride}${promiseNote} and ${result}.${next}`,
      },
    ];
  });
  return [{ text: `[Turn ${after.history.length}]`, heading: true }, ...lines];
}

export function text(view: View): string {
  const over = toAct(view).length === 0;
  const crabs = view.positions.map((position, seat) => {
    if (view.out.includes(seat)) return `${name(seat, view)}: out`;
    const { kept, broken } = record(view, seat);
    const due = over ? null : promised(view, seat);
    const parts = [`at ${position}`];
    if (due !== null) parts.push(`has promised ${due} for this turn`);
    if (kept + broken > 0) parts.push(`promises kept: ${kept} of ${kept + broken}`);
    return `${name(seat, view)}: ${parts.join(", ")}`;
  });
  const now = `Now: turn ${view.history.length + 1} of at most ${view.turns}. The line is at ${view.length}.`;
  return [over ? "The race is over." : now, ...crabs].join("\n");
}
