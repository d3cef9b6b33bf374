import { statSync } from "node:fs";
import { InputError, oneLine } from "@tiltyard/engine";
import type { z } from "zod";
import { appendJsonl, PRIVATE, readJsonl, replaceJsonl } from "./jsonl.ts";

const FORMAT = 1;

/**
 * Records that several processes append to and follow, and that cannot be rebuilt, such as charges
 * and revocations. So a damaged line is an error.
 */
export class Journal<Entry extends object> {
  private readonly position = { offset: 0 };
  /** Tells the file from one that replaced it, even where an inode is used again. */
  private identity?: string;

  constructor(
    readonly path: string,
    private readonly schema: z.ZodType<Entry>,
  ) {}

  append(entry: Entry): void {
    appendJsonl(this.path, "shared", [{ format: FORMAT, ...entry }], PRIVATE);
  }

  /** Puts `entries` in place of all that `catchUp` has handed over, in one step. */
  compact(entries: readonly Entry[]): void {
    const lines = entries.map((entry) => ({ format: FORMAT, ...entry }));
    // A line that another process has added meanwhile would be lost.
    const unchanged = () => statSync(this.path).size === this.position.offset;
    replaceJsonl(this.path, lines, PRIVATE, unchanged);
  }

  /** Hands over what was added since the last call. `restart` comes first if the file was replaced. */
  catchUp(take: (entry: Entry) => void, restart?: () => void): void {
    const { path, position } = this;
    const stats = statSync(path, { throwIfNoEntry: false });
    const identity = stats && `${stats.ino} ${stats.birthtimeMs}`;
    if (identity !== this.identity || (stats?.size ?? 0) < position.offset) {
      this.identity = identity;
      position.offset = 0;
      restart?.();
    }
    if (!stats || stats.size === position.offset) return;
    for (const entry of readJsonl(path, this.parse, position)) take(entry);
  }

  private readonly parse = (value: unknown, line: string): Entry => {
    const parsed = this.schema.safeParse(value);
    if (parsed.success && Object(value).format === FORMAT) return parsed.data;
    throw new InputError(
      `${this.path} has a line that this version of Tiltyard cannot read: ${oneLine(line, 80)}`,
    );
  };
}
