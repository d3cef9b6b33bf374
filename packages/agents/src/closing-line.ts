/** No move or remark is longer, and the patterns below need not meet more than this. */
const LINE_LIMIT = 2000;

/** Blank lines, code fences and rules, none of which says anything. */
const FILLER = /^(```\w*|[-*_]*)$/;

const MOVE = /^(?:#+ )?(?:[*_`]*(?:move|final answer)[*_`]* ?[:：][*_`]* ?){1,2}(.*)$/i;
const SAY = /^(?:#+ )?[*_`]*say[*_`]* ?[:：](.*)$/i;

/** Where a remark starts on the move's own line. */
const INLINE_SAY = /[,;]? (?=[*_`]*say[*_`]*:)/i;

function plainMove(text: string): string {
  return text.replaceAll("**", "").replace(/^[*_` ]+|[*_`. ]+$/g, "");
}

/** Emphasis within a remark is the model's own. Only what wraps the label or the whole goes. */
function plainRemark(line: string): string | undefined {
  const unwrapped = line.replace(/^([*_`]+)(say ?:[^*_`].*)\1$/i, "$2");
  return SAY.exec(unwrapped)?.[1]
    ?.replace(/^[*_`]+ /, "")
    .trim()
    .replace(/^(\*\*|["`])((?:(?!\1).)*)\1$/, "$2");
}

/** The `Move:` line that ends a text, with the `Say:` line on either side of it. */
export function closingLines(text: string): { move: string; say?: string } | undefined {
  const lines = text
    .split(/[\r\n]+/)
    .map((line) => line.trim())
    .filter((line) => !FILLER.test(line))
    .slice(-2)
    .map((line) => line.slice(0, LINE_LIMIT).replace(/\s+/g, " "));
  const [last = "", before = ""] = lines.reverse();
  const [moveLine, sayLine] = SAY.test(last) ? [before, last] : [last, before];
  const [first = "", inline] = moveLine.split(INLINE_SAY);
  const move = MOVE.exec(first)?.[1];
  if (move === undefined) return;
  return { move: plainMove(move), say: plainRemark(inline ?? sayLine) };
}
