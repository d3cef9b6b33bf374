import { at } from "@tiltyard/engine";
import { z } from "zod";

/** The betting of a hand is in every state and view, and this depth bounds its length. */
export const DEEPEST = 1000;

const WANTED = "must be a number of chips, or up to six of them, as in 500,2000";

const stack = z.int().min(1);
const list = z.array(stack).min(1).max(6);

/** A list as a command line gives it. No stack starts with 0, so `10,000` is not taken for two. */
const typedList = z
  .string()
  .regex(/^\[?[1-9]\d*(, ?[1-9]\d*)*\]?$/, WANTED)
  .transform((text) => text.match(/\d+/g)?.map(Number) ?? [])
  .pipe(list);

export const options = z
  .strictObject({
    hands: z.int().min(1).max(1000).default(12).describe("Hands in a match, 1 to 1000"),
    blind: z
      .int()
      .min(2)
      .max(1_000_000)
      .default(100)
      .describe("The big blind. The small blind is half of it, rounded down"),
    stacks: z
      .union([stack, list, typedList], WANTED)
      .default(10_000)
      .describe(
        `Each seat's chips, at most ${DEEPEST} big blinds. A list, such as 500,2000, goes round the seats`,
      ),
    carry: z
      .boolean()
      .default(false)
      .describe("Whether stacks carry over between hands, so that a seat can go broke"),
  })
  .refine(({ blind, stacks }) => Math.max(...[stacks].flat()) <= DEEPEST * blind, {
    path: ["stacks"],
    message: `a stack is at most ${DEEPEST} big blinds`,
  })
  .refine(({ blind, stacks }) => Math.min(...[stacks].flat()) >= blind, {
    path: ["stacks"],
    message: "a stack is at least one big blind",
  });
export type Options = z.infer<typeof options>;

export function startingStack({ stacks }: Options, seat: number): number {
  return typeof stacks === "number" ? stacks : at(stacks, seat % stacks.length);
}
