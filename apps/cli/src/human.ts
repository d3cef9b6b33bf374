import { createInterface } from "node:readline";
import type { Chooser } from "@tiltyard/agents";
import { type AnyGame, boardText, printable, type Referee, readMove } from "@tiltyard/engine";
import { Stop } from "@tiltyard/host";

const HELP = 'Type a move. Add a remark after "#". "rules" shows the rules, and "resign" gives up.';
const WHISPER_HELP = ' Start a remark with "@2" to whisper it to seat 2.';
const MIN_WIDTH = 30;

/** Breaks long lines after a comma if one is near, so that a listed move stays whole, or at a space. */
export function wrapped(text: string, width: number | undefined): string {
  if (!width || width < MIN_WIDTH) return text;
  const fitting = `.{${width - MIN_WIDTH},${width - 1}},|.{1,${width}}`;
  const line = new RegExp(`(?=.{${width + 1}})(${fitting}) `, "g");
  return text.replace(line, "$1\n");
}

/** In a game with whispers, `@2 hello` is for seat 2 alone. */
function remarkIn(text: string, whispers = false): { say: string; to?: string } {
  const [, to, say] = (whispers && /^\s*@((?:seat )?\S*?)[:,]?\s(.*)$/i.exec(text)) || [];
  return say === undefined ? { say: text } : { say, to };
}

/** A person who reads one stream and types on stdin. */
export class Person {
  private match: { game?: AnyGame; rules: string; colour: typeof printable } = {
    rules: "",
    colour: printable,
  };
  private referee?: Referee;
  private lines?: AsyncIterator<string>;
  private prompting = false;
  private closeInput = () => {};
  private asking: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly output: NodeJS.WriteStream,
    interrupt: AbortSignal,
  ) {
    interrupt.addEventListener("abort", () => this.close());
  }

  /** Sets the match that the next prompts are for. */
  follow(referee: Referee, colour = printable): void {
    const { game, header } = referee;
    this.referee = referee;
    this.match = { game, rules: game.rules(header.options, header.agents.length), colour };
  }

  /** Two people at one terminal are asked one after the other. */
  readonly choose: Chooser = (observation, refusal) => {
    const answer = this.asking.then(() => this.ask(observation, refusal));
    this.asking = answer;
    return answer;
  };

  close(): void {
    // What is printed next must not start beside an open prompt.
    if (this.prompting) this.output.write("\n");
    this.prompting = false;
    this.closeInput();
  }

  private show(text: string, colour = printable): void {
    this.output.write(`${colour(wrapped(text, this.output.columns))}\n`);
  }

  /** A mistyped move is refused here, before the referee can count it towards a forfeit. */
  private refusalOf(move: string, seat: number | null): string | undefined {
    if (!this.referee || seat === null) return;
    const parsed = readMove(this.referee.game, this.referee.seatView(seat), move);
    return "refusal" in parsed ? parsed.refusal : undefined;
  }

  private readonly ask: Chooser = async ({ board, legal_moves, seat, talk }, refusal) => {
    if (!this.lines) {
      const input = createInterface({ input: process.stdin, terminal: false });
      this.closeInput = () => input.close();
      this.lines = input[Symbol.asyncIterator]();
      this.show(`\n${this.match.rules}\n\n${HELP}${talk?.whispers ? WHISPER_HELP : ""}`);
    }
    const shown = refusal ?? `\n${boardText(this.match.game ?? {}, { seat, board, legal_moves })}`;
    this.show(shown, this.match.colour);
    for (;;) {
      this.output.write(`seat ${seat}> `);
      this.prompting = true;
      const { done, value } = await this.lines.next();
      if (done) {
        this.close();
        throw new Stop("interrupted", "the input ended.");
      }
      this.prompting = false;
      const [move = "", ...remark] = value.split(/\s#/);
      const word = move.trim().toLowerCase();
      if (word === "resign") return null;
      if (word === "rules") this.show(this.match.rules);
      else if (word === "" || word === "help") this.show(HELP);
      else {
        const mistake = this.refusalOf(move, seat);
        if (!mistake) return { move, ...remarkIn(remark.join(" #"), talk?.whispers) };
        this.show(mistake);
      }
    }
  };
}
