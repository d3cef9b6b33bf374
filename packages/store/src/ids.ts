import { randomBytes } from "node:crypto";

/** 128 random bits: a default seed, or a salt. */
export function randomSecret(): string {
  return randomBytes(16).toString("hex");
}

/** Short enough for a model to copy, and unrelated to the seed. It grants nothing. */
export function randomMatchId(): string {
  return `m${randomBytes(6).toString("hex")}`;
}
