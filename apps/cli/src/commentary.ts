import {
  at,
  type CallLine,
  type Colour,
  describeResult,
  type Line,
  oneLine,
  printable,
  type Referee,
  sayLimit,
  servedModels,
  severalModels,
  spending,
} from "@tiltyard/engine";
import { dollars } from "@tiltyard/tournament";
import type { Paint } from "./output.ts";

const SEAT_COLOURS: Colour[] = ["red", "yellow", "cyan", "green", "magenta", "blue"];

function usage(input: number, output: number, usd: number | null): string {
  const [read, written] = [input, output].map((tokens) => tokens.toLocaleString("en-US"));
  return `${read} tokens in, ${written} out, ${usd === null ? "cost unknown" : dollars(usd)}`;
}

/** Turns the lines of a match into text for a terminal, the same for live play and replays. */
export class Commentary {
  private readonly calls: CallLine[] = [];

  /** `discreet` is for a match that a reader of the terminal plays in: it names no move. */
  constructor(
    private readonly referee: Referee,
    private readonly paint: Paint,
    private readonly discreet = false,
  ) {}

  /** A seat's view, or with null the spectator's. */
  board(reader: number | null, state = this.referee.state): string {
    const { game } = this.referee;
    return this.colour(game.text(game.view(state, reader)));
  }

  colour(text: string): string {
    const colours = new Map(Object.entries(this.referee.game.colours ?? {}));
    return printable(text).replace(/\w+|\S/g, (word) => {
      const colour = colours.get(word);
      return colour ? this.paint(colour, word) : word;
    });
  }

  /** What a line tells the reader, if anything. */
  describe(line: Line): string | undefined {
    if (line.type === "call") this.calls.push(line);
    switch (line.type) {
      case "match": {
        const seats = line.agents.map((_, seat) => `seat ${seat}: ${this.name(seat)}`);
        return `${this.paint("bold", oneLine(line.game, 40))}  ${seats.join("  ")}`;
      }
      case "move": {
        if (this.discreet) return;
        const { game } = this.referee;
        const to = line.to === undefined ? "" : `whispers to ${this.label(line.to)} `;
        const say = line.say
          ? `  ${to}${this.paint("italic", JSON.stringify(oneLine(line.say, sayLimit(game))))}`
          : "";
        const verb = line.opening ? "opens with" : "plays";
        return `${this.label(line.seat)} ${verb} ${this.paint("bold", oneLine(line.move, 200))}${say}`;
      }
      case "refused": {
        if (this.discreet) return;
        const what = line.cause
          ? `no move (${oneLine(line.cause, 40)})`
          : JSON.stringify(oneLine(line.move, 60));
        return `${this.label(line.seat)} ${this.paint("red", "refused")}: ${what}. ${oneLine(line.reason, 300)}`;
      }
      case "call": {
        if (this.discreet) return;
        const used = usage(line.tokens.input, line.tokens.output, line.cost_usd);
        return `${this.label(line.seat)} ${this.paint("gray", `thought ${(line.ms / 1000).toFixed(1)} s: ${used}`)}`;
      }
      case "forfeit": {
        const detail = line.detail ? `: ${oneLine(line.detail, 300)}` : "";
        return `${line.seats.map((seat) => this.label(seat)).join(" and ")} forfeits (${line.reason})${detail}`;
      }
      case "stopped":
        return this.paint("yellow", `Stopped unfinished. ${oneLine(line.message, 1000)}`);
      case "result":
        return describeResult(
          { ...line, ending: line.ending && oneLine(line.ending, 200) },
          (seat) => `${this.name(seat)} in seat ${seat}`,
        );
    }
  }

  /** What each seat that called a model has used. */
  bill(): string[] {
    return this.referee.header.agents.flatMap((_, seat) => {
      const { calls, input, output, usd, unknownPrice } = spending(this.calls, seat);
      if (calls === 0) return [];
      const models = servedModels(this.calls, seat);
      const counted = unknownPrice ? ` (counted as ${dollars(usd)})` : "";
      return [
        `${this.label(seat)}: ${calls} calls, ${usage(input, output, unknownPrice ? null : usd)}${counted}`,
        ...(models.length > 1 ? [severalModels(this.label(seat), models)] : []),
      ];
    });
  }

  private name(seat: number): string {
    const name = oneLine(at(this.referee.header.agents, seat).name, 80);
    const own = this.referee.game.colours?.[`seat ${seat}`];
    return this.paint(own ?? at(SEAT_COLOURS, seat % SEAT_COLOURS.length), name);
  }

  private label(seat: number): string {
    return `${this.paint("gray", `[${seat}]`)} ${this.name(seat)}`;
  }
}
