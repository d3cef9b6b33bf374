import { GameFault } from "../guard.ts";

/** A game breaks its contract. */
class ContractViolation extends Error {}

export function ensure(holds: boolean, failure: string): asserts holds {
  if (!holds) throw new ContractViolation(failure);
}

/** What a game did wrong, given the error that came of it. */
export function faultIn(error: unknown): string {
  if (error instanceof ContractViolation) return error.message;
  return error instanceof GameFault ? error.fault : `it throws ${error}`;
}

/** What went wrong in some work on a game, if anything did. A game that throws fails too. */
export function failureOf(where: string, work: () => void): string | undefined {
  try {
    work();
  } catch (error) {
    return `With ${where}, ${faultIn(error)}.`;
  }
}
