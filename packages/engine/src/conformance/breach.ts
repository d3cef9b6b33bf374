/** A game breaks its contract. */
class Breach extends Error {}

export function demand(holds: boolean, failure: string): asserts holds {
  if (!holds) throw new Breach(failure);
}

/** What went wrong in some work on a game, if anything did. A game that throws fails too. */
export function failureOf(where: string, work: () => void): string | undefined {
  try {
    work();
  } catch (error) {
    return `With ${where}, ${error instanceof Breach ? error.message : `it throws ${error}`}.`;
  }
}
