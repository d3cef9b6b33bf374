export const PGN_RESULTS = ["1-0", "0-1", "1/2-1/2", "*"];

interface PgnMove {
  text: string;
  line: number;
  /** The comments that follow it, without commands such as `[%clk 0:03:00]`. */
  comment?: string;
}

/** One game as a PGN file has it. Its moves are not yet checked. */
export interface PgnGame {
  line: number;
  tags: Map<string, string>;
  /** The main line. */
  moves: PgnMove[];
  /** The marker that ends its moves. */
  result?: string;
  /** How many variations, annotation glyphs and comments on no move it has. */
  annotations: number;
  /** The first thing in it that is not PGN. */
  fault?: { line: number; message: string };
}

const TOKEN = new RegExp(
  [
    // A byte order mark, which joined files have in mid-text, counts as a space.
    /\s+|(?<=^|[\r\n])%.*/,
    /\[[ \t]*(?<name>\w+)[ \t]*"(?<value>(?:[^\\\r\n]|\\.)*?)"[ \t]*\]/,
    // A comment that is never closed ends before the next game's tags, and so hides no game.
    /\{(?<comment>(?:(?![\r\n]\[\w+ ")[^}])*)(?<closed>\})?/,
    /;(?<remark>.*)/,
    /(?<bracket>[()])/,
    /(?<glyph>\$\d+|[!?]+|[+=/±∓⩲⩱∞-]+(?=[\s)]|$)(?<!--))/,
    /(?<result>1[-–]0|0[-–]1|1\/2[-–]1\/2|½[-–]½|\*)/,
    /\d+(?:[.…]+|(?=\s))|[.…]+|e\.p\./,
    /(?<stray>\[.*|[\]}$])/,
    /(?<move>[^\s{}()[\];$!?*]+)/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "gy",
);

/** Splits PGN into games. A fault spoils only the game that it is in. */
export function* readPgn(text: string): Generator<PgnGame> {
  let game: PgnGame | undefined;
  let [line, depth] = [1, 0];
  /** Whether the game's tags are over. */
  let pastTags = false;

  function fail(message: string, where = line): void {
    if (game) game.fault ??= { line: where, message };
  }

  function* finish(): Generator<PgnGame> {
    if (depth > 0) fail("a variation is never closed", game?.line);
    if (game) yield game;
    [game, depth, pastTags] = [undefined, 0, false];
  }

  function annotate(words: string): void {
    const move = depth === 0 ? game?.moves.at(-1) : undefined;
    const plain = words
      .replace(/\[%[^[\]]*\]/g, "")
      .replace(/\s+/g, " ")
      .trim();
    if (move && plain) move.comment = move.comment ? `${move.comment} ${plain}` : plain;
    else if (game && depth === 0) game.annotations++;
  }

  for (const { 0: token, groups = {} } of text.matchAll(TOKEN)) {
    const { name, value, comment, closed, remark, bracket, glyph, result, stray, move } = groups;
    const isTag = name !== undefined || stray?.startsWith("[");
    if (isTag && (pastTags || (name === "Event" && game?.tags.has(name)))) yield* finish();
    if (isTag || stray || bracket || result || move || (comment !== undefined && !closed)) {
      game ??= { line, tags: new Map(), moves: [], annotations: 0 };
      pastTags ||= !isTag;
    }
    if (name) game?.tags.set(name, (value ?? "").replace(/\\([\\"])/g, "$1"));
    else if (stray) fail(isTag ? 'a tag must read [Name "value"]' : `"${stray}" is out of place`);
    else if (comment !== undefined && !closed) fail("a comment is never closed");
    else if (comment ?? remark) annotate(comment ?? remark ?? "");
    else if (bracket === ")" && depth === 0) fail('")" closes no variation');
    else if (bracket === ")") depth--;
    else if (game && depth === 0) {
      if (bracket || glyph) game.annotations++;
      if (move) game.moves.push({ text: move, line });
      if (result) game.result = result.replaceAll("½", "1/2").replace("–", "-");
    }
    if (bracket === "(") depth++;
    if (game?.result) yield* finish();
    line += token.match(/\r\n?|\n/g)?.length ?? 0;
  }
  yield* finish();
}
