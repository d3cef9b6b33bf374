import { join } from "node:path";
import { cached } from "@tiltyard/engine";
import { z } from "zod";
import { Journal } from "./journal.ts";

export const SPENDING = "spending.jsonl";

const entrySchema = z.object({
  usd: z.number(),
  caller: z.string().optional(),
  practice: z.boolean().optional(),
});

/** Whose match a call is made in, and whether that is practice. */
export interface Payer {
  caller: string;
  practice: boolean;
}

/** The dollars that an arena's folder has spent or reserved, over its life and all its processes. */
export class SpendingFile {
  private readonly journal: Journal<z.infer<typeof entrySchema>>;
  private sum = 0;
  private readonly byCaller = new Map<string, { all: number; practice: number }>();

  constructor(folder: string) {
    this.journal = new Journal(join(folder, SPENDING), entrySchema);
  }

  get total(): number {
    this.catchUp();
    return this.sum;
  }

  /** The total of one caller's matches, and of its practice alone. */
  totalOf(caller: string): { all: number; practice: number } {
    this.catchUp();
    return this.byCaller.get(caller) ?? { all: 0, practice: 0 };
  }

  /** A negative amount corrects a reservation. */
  add(usd: number, payer?: Payer): void {
    this.journal.append({ usd, caller: payer?.caller, practice: payer?.practice });
  }

  private catchUp(): void {
    this.journal.catchUp(
      ({ usd, caller, practice }) => {
        this.sum += usd;
        if (caller === undefined) return;
        const spent = cached(this.byCaller, caller, () => ({ all: 0, practice: 0 }));
        spent.all += usd;
        if (practice) spent.practice += usd;
      },
      () => {
        this.sum = 0;
        this.byCaller.clear();
      },
    );
  }
}
