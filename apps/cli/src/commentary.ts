import {
  at,
  type CallLine,
  type Colour,
  describeResult,
  isDeclaredDraw,
  type Line,
  type MoveLine,
  NOTE_LIMIT,
  oneLine,
  printable,
  type Referee,
  reachOf,
  replyText,
  sayLimit,
  servedModels,
  severalModels,
  spending,
} from "@tiltyard/engine";
import type { Act } from "@tiltyard/review";
import { dollars, plural } from "@tiltyard/tournament";
import type { Paint } from "./output.ts";

type Move = Omit<Act, "attempts">;

const SEAT_COLOURS: Colour[] = ["red", "yellow", "cyan", "green", "magenta", "blue"];

function usage(input: number, output: number, usd: number | null): string {
  const [read, written] = [input, output].map((tokens) => tokens.toLocaleString("en-US"));
  return `${read} tokens in, ${written} out, ${usd === null ? "cost unknown" : dollars(usd)}`;
}

/** Turns the lines of a match into text for a terminal, the same for live play and replays. */
export class Commentary {
  private readonly calls: CallLine[] = [];
  /** For each refusal of a reply that held no move, that reply. */
  private readonly sent = new WeakMap<Line, string>();

  /** `hideMoves` is for a match that a reader of the terminal plays in: it names no move. */
  constructor(
    private readonly referee: Referee,
    private readonly paint: Paint,
    private readonly hideMoves = false,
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

  heading(text: string): string {
    return this.paint(["bold", "underline"], oneLine(text, 80));
  }

  /** A move, with what its seat said and, below, what it thought. */
  move({ seat, move, say, to, note, opening }: Move, verb = "plays"): string | undefined {
    if (this.hideMoves || !(move || say)) return;
    const did =
      move && `${opening ? "opens with" : verb} ${this.paint("bold", oneLine(move, 200))}`;
    const quoted = say && JSON.stringify(oneLine(say, sayLimit(this.referee.game)));
    const said = quoted && `${this.audience(to)}${this.paint("italic", quoted)}`;
    const told = `${this.label(seat)} ${[did, said].filter(Boolean).join("  ")}`;
    if (!note) return told;
    return `${told}\n    ${this.paint("gray", `thinks: ${JSON.stringify(oneLine(note, NOTE_LIMIT))}`)}`;
  }

  /** What a step of a game with secrets showed a reader, besides the moves that it is told. */
  consequences(reader: number | null, before: unknown, after: unknown, told: Move[]): string[] {
    const { game } = this.referee;
    if (!game.narrate || !game.hidden || before === undefined) return [];
    return game
      .narrate(game.view(before, reader), game.view(after, reader))
      .filter(({ seat, heading }) => !heading && !told.some((act) => act.seat === seat && act.move))
      .map(({ text }) => this.colour(text));
  }

  /** Adds a line to the bill, and remembers what a model sent. Lines are counted in order. */
  count(line: Line): void {
    if (line.type === "call") this.calls.push(line);
    if (line.type !== "refused" || !line.cause) return;
    const { reply } = this.calls.findLast(({ seat }) => seat === line.seat) ?? {};
    if (reply) this.sent.set(line, replyText(reply));
  }

  /** What a line that has been counted tells the reader, if anything. */
  describe(line: Line): string | undefined {
    switch (line.type) {
      case "match": {
        const seats = line.agents.map((_, seat) => `seat ${seat}: ${this.name(seat)}`);
        return `${this.paint("bold", oneLine(line.game, 40))}  ${seats.join("  ")}`;
      }
      case "move":
        return this.move({ ...line, to: line.say ? this.listenersOf(line) : undefined });
      case "refused": {
        if (this.hideMoves) return;
        const sent = oneLine(this.sent.get(line) ?? "", 200);
        const what = line.cause
          ? `no move (${oneLine(line.cause, 40)})${sent && ` in ${sent}`}`
          : JSON.stringify(oneLine(line.move, 60));
        return `${this.label(line.seat)} ${this.paint("red", "refused")}: ${what}. ${oneLine(line.reason, 300)}`;
      }
      case "call": {
        if (this.hideMoves) return;
        const used = usage(line.tokens.input, line.tokens.output, line.cost_usd);
        return `${this.label(line.seat)} ${this.paint("gray", `thought ${(line.ms / 1000).toFixed(1)} s: ${used}`)}`;
      }
      case "forfeit": {
        const detail = line.detail ? `: ${oneLine(line.detail, 300)}` : "";
        if (
          isDeclaredDraw(
            line.seats.map(() => line),
            this.referee.header.agents.length,
          )
        ) {
          return `A draw is declared${detail}`;
        }
        return `${line.seats.map((seat) => this.label(seat)).join(" and ")} forfeits (${line.reason})${detail}`;
      }
      case "stopped":
        return this.paint(
          "yellow",
          `Stopped unfinished. ${oneLine(line.message, 1000) || `Cause: ${line.cause}.`}`,
        );
      case "result":
        return describeResult(
          { ...line, ending: line.ending && oneLine(line.ending, 200) },
          (seat) => `${this.name(seat)} in seat ${seat}`,
        );
    }
  }

  /** What each seat that called a model has used, or only one seat. */
  bill(only: number | null = null): string[] {
    return this.referee.header.agents.flatMap((_, seat) => {
      const { calls, input, output, usd, unknownPrice } = spending(this.calls, seat);
      if (calls === 0 || seat !== (only ?? seat)) return [];
      const models = servedModels(this.calls, seat);
      const counted = unknownPrice ? ` (counted as ${dollars(usd)})` : "";
      return [
        `${this.label(seat)}: ${plural(calls, "call")}, ${usage(input, output, unknownPrice ? null : usd)}${counted}`,
        ...(models.length > 1 ? [severalModels(this.label(seat), models)] : []),
      ];
    });
  }

  /** A log's line names only a whisper's seat. The game says whether a remark was for the team. */
  private listenersOf({ seat, turn, to }: MoveLine): Move["to"] {
    const { game, header, steps, state } = this.referee;
    if (!header.talk) return "nobody";
    const own = steps.filter(({ moves }) => moves.some((move) => move.seat === seat));
    return reachOf(game, own[turn - 1]?.before ?? state, seat, to).to;
  }

  private audience(to: Move["to"]): string {
    if (to === undefined) return "";
    if (typeof to === "number") return `whispers to ${this.label(to)} `;
    return to === "team" ? "tells its team " : "says, unheard, ";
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
