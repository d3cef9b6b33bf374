/** A game breaks its contract. */
class ContractViolation extends Error {}

export function ensure(holds: boolean, failure: string): asserts holds {
  if (!holds) throw new ContractViolation(failure);
}

/** What went wrong in some work on a game, if anything did. A game that throws fails too. */
export function failureOf(where: string, work: () => void): string | undefined {
  try {
    work();
  } catch (error) {
    return `With ${where}, ${error instanceof ContractViolation ? error.message : `it throws ${error}`}.`;
  }
}
