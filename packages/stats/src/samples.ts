import { NumberList } from "./number-list.ts";

/** A strength's part in the log-odds of a result. */
export interface Term {
  /** A number past the last player's stands for a side, whose advantage is fitted too. */
  player: number;
  share: number;
}

/** How two players, numbered from 0, did against each other. */
export interface Comparison {
  one: number;
  other: number;
  /** The share of the points that `one` took, from 0 to 1. */
  score: number;
  /** 1 for a whole comparison. */
  weight: number;
  /** Where teams met, the log-odds are the sum of these. `one` and `other` are one of each team. */
  terms?: readonly Term[];
}

/** Comparisons that may depend on each other. Different samples are independent. */
export type Sample = readonly Comparison[];

/** Samples, packed: as objects, those of a long run would take several times the memory. */
export class Samples implements Iterable<Sample> {
  length = 0;
  private readonly packed = new NumberList();
  /** By the place in `packed` after their comparison. */
  private readonly terms = new Map<number, readonly Term[]>();

  constructor(samples: Iterable<Sample> = []) {
    for (const sample of samples) this.push(sample);
  }

  push(sample: Sample): void {
    this.length++;
    this.packed.push(sample.length);
    for (const { one, other, score, weight, terms } of sample) {
      this.packed.push(one).push(other).push(score).push(weight);
      if (terms) this.terms.set(this.packed.length, terms);
    }
  }

  *[Symbol.iterator](): Generator<Sample> {
    let read = 0;
    const next = () => this.packed.at(read++);
    while (read < this.packed.length) {
      const sample: Comparison[] = [];
      for (let left = next(); left > 0; left--) {
        const comparison = { one: next(), other: next(), score: next(), weight: next() };
        const terms = this.terms.get(read);
        sample.push(terms ? { ...comparison, terms } : comparison);
      }
      yield sample;
    }
  }
}
