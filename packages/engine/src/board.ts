import { at } from "./at.ts";
import { cached } from "./cached.ts";
import type { AnyGame, Step } from "./game.ts";
import type { Header } from "./log.ts";
import { Recap } from "./recap.ts";
import { hears, narrateStep, quoteRemarks, type Remark } from "./talk.ts";

/** The referee's record of a match so far. */
interface History {
  readonly game: AnyGame;
  readonly header: Header;
  readonly steps: readonly Step<unknown>[];
  readonly remarks: readonly Remark[];
  lastMoved(seat: number): number;
}

/**
 * Writes the board that a reader is shown: the game's text, with the history above it and the
 * remarks. A null reader is a spectator.
 */
export class BoardWriter {
  /** For each reader of a game that narrates: the text of the steps before `next`. */
  private readonly transcripts = new Map<number | null, { next: number; text: string }>();
  private readonly recaps = new Map<number, Recap>();

  constructor(private readonly history: History) {}

  write(reader: number | null, view: unknown): string {
    const { game } = this.history;
    if (game.narrate) return this.transcript(reader) + game.text(view);
    const text = game.text(view);
    return this.recap(reader, view, text) + text + quoteRemarks(game, this.heard(reader), reader);
  }

  /** The remarks that a reader is shown now. */
  heard(reader: number | null): Remark[] {
    const { game, header, steps, remarks } = this.history;
    // A spectator's feed is open to every seat, so it is as quiet as they are.
    if (!header.talk) return [];
    if (game.narrate) return remarks.filter((remark) => hears(reader, remark));
    const count = game.remarks ?? header.agents.length;
    const recent: Remark[] = [];
    // Only audible remarks count, or a whisper would show by pushing an older remark out.
    for (let index = remarks.length - 1; index >= 0 && recent.length < count; index--) {
      const remark = at(remarks, index);
      if (hears(reader, remark)) recent.unshift(remark);
    }
    if (game.remarks !== undefined) return recent;
    const since = reader === null ? steps.length - 1 : this.history.lastMoved(reader);
    return recent.filter(({ seat, step }) => seat !== reader && step >= since);
  }

  /** The whole match as a reader saw and heard it. Each step is narrated once. */
  private transcript(reader: number | null): string {
    const { game, steps } = this.history;
    const transcript = cached(this.transcripts, reader, () => ({ next: 0, text: "" }));
    const heard = this.heard(reader);
    for (; transcript.next < steps.length; transcript.next++) {
      const remarks = heard.filter(({ step }) => step === transcript.next);
      transcript.text += narrateStep(game, at(steps, transcript.next), remarks, reader);
    }
    return transcript.text;
  }

  /** What happened since a seat last moved, and its `text` no longer shows. */
  private recap(seat: number | null, view: unknown, text: string): string {
    const { game, steps } = this.history;
    if (seat === null || !game.recap) return "";
    const recap = cached(this.recaps, seat, () => new Recap(game, seat));
    return recap.above(text, view, steps, this.history.lastMoved(seat));
  }
}
