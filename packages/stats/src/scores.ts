/** What one player scored with one set of others: a value for each independent sample. */
export interface Cell {
  player: number;
  /** Whoever filled the other seats, in rising order. */
  others: readonly number[];
  samples: number[];
  values: number[];
  /** How many scores the last value is the mean of. */
  latest: number;
}

/** Below this, a pair's key is a number, which is quicker than text. */
const NUMBERED_PLAYERS = 2 ** 15;

/** Scores, kept apart by who made them and with whom. */
export class Scores {
  readonly cells = new Map<number | string, Cell>();
  /** One more than the number of the last sample. */
  samples = 0;

  /** Samples come in rising order. Scores that share a cell and a sample count as their mean. */
  add(sample: number, player: number, others: readonly number[], score: number): void {
    const [first = 0] = others;
    const numbered = others.length === 1 && first < NUMBERED_PLAYERS;
    const key = numbered ? player * NUMBERED_PLAYERS + first : `${player} ${others}`;
    const cell = this.cells.get(key) ?? { player, others, samples: [], values: [], latest: 0 };
    if (cell.samples.length === 0) this.cells.set(key, cell);
    this.samples = sample + 1;
    if (cell.samples.at(-1) === sample) {
      const mean = cell.values.pop() ?? 0;
      cell.values.push(mean + (score - mean) / ++cell.latest);
    } else {
      cell.samples.push(sample);
      cell.values.push(score);
      cell.latest = 1;
    }
  }

  /** These scores and then some more, as further samples. */
  plus(more: Scores): Scores {
    const both = new Scores();
    both.samples = this.samples + more.samples;
    for (const [key, cell] of this.cells) both.cells.set(key, cell);
    for (const [key, cell] of more.cells) {
      const { samples = [], values = [] } = this.cells.get(key) ?? {};
      both.cells.set(key, {
        ...cell,
        samples: samples.concat(cell.samples.map((sample) => this.samples + sample)),
        values: values.concat(cell.values),
      });
    }
    return both;
  }
}
