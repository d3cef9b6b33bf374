import { Numbers } from "./numbers.ts";

/** How two players, numbered from 0, did against each other. */
export interface Comparison {
  one: number;
  other: number;
  /** The share of the points that `one` took, from 0 to 1. */
  score: number;
  /** 1 for a whole comparison. */
  weight: number;
}

/** Comparisons that may depend on each other. Different samples are independent. */
export type Sample = readonly Comparison[];

/** Samples, packed: as objects, those of a long run would take several times the memory. */
export class Samples implements Iterable<Sample> {
  length = 0;
  private readonly packed = new Numbers();

  constructor(samples: Iterable<Sample> = []) {
    for (const sample of samples) this.push(sample);
  }

  push(sample: Sample): void {
    this.length++;
    this.packed.push(sample.length);
    for (const { one, other, score, weight } of sample) {
      this.packed.push(one).push(other).push(score).push(weight);
    }
  }

  *[Symbol.iterator](): Generator<Sample> {
    let read = 0;
    const next = () => this.packed.at(read++);
    while (read < this.packed.length) {
      const sample: Comparison[] = [];
      for (let left = next(); left > 0; left--) {
        sample.push({ one: next(), other: next(), score: next(), weight: next() });
      }
      yield sample;
    }
  }
}
