/** No move or remark is longer, and the patterns below need not scan more than this. */
const LINE_LIMIT = 2000;

/** Blank lines, code fences and rules, none of which says anything. */
const FILLER = /^(```\w*|[-*_]*)$/;

const MOVE = /^(?:#+ )?(?:[*_`]*(?:move|final answer)[*_`]* ?[:：][*_`]* ?){1,2}(.*)$/i;
const SAY = /^(?:#+ )?[*_`]*say[*_`]* ?[:：](.*)$/i;

const TO = /^(?:#+ )?[*_`]*to[*_`]* ?[:：](.*)$/i;

/** A whisper's seat at the end of its remark's line. */
const INLINE_TO = /[,;]? (?=[*_`]*to[*_`]*:[*_`]* ?(?:seat )?\d+[*_`.]*$)/i;

/** Where a remark starts on the move's own line. */
const INLINE_SAY = /[,;]? (?=[*_`]*say[*_`]*:)/i;

/** Models that were trained on mathematics put a final answer in a LaTeX box. */
const BOXED = /^(?:\$\$?|\\[([])? ?\\boxed\{(?:\\text\{)?([^{}]*)\}\}? ?(?:\$\$?|\\[)\]])?$/;

function plainMove(text: string): string {
  const bare = text.replaceAll("**", "").replace(/^[*_` ]+|[*_`. ]+$/g, "");
  return BOXED.exec(bare)?.[1]?.trim() ?? bare;
}

/** Emphasis within a remark is the model's own. Only what wraps the label or the whole goes. */
function plainRemark(line: string): string | undefined {
  const unwrapped = line.replace(/^([*_`]+)(say ?:[^*_`].*)\1$/i, "$2");
  return SAY.exec(unwrapped)?.[1]
    ?.replace(/^[*_`]+ /, "")
    .trim()
    .replace(/^(\*\*|["`])((?:(?!\1).)*)\1$/, "$2");
}

/** The `Move:` line that ends a text, with the `Say:` and `To:` lines on either side of it. */
export function closingLines(
  text: string,
): { move: string; say?: string; to?: string } | undefined {
  const lines = text
    .split(/[\r\n]+/)
    .map((line) => line.trim())
    .filter((line) => !FILLER.test(line))
    .slice(-3)
    .flatMap((line) => line.slice(0, LINE_LIMIT).replace(/\s+/g, " ").split(INLINE_TO))
    .reverse();
  const to = lines.map((line) => TO.exec(line)?.[1]).find((found) => found !== undefined);
  const [last = "", before = ""] = lines.filter((line) => !TO.test(line));
  const [moveLine, sayLine] = SAY.test(last) ? [before, last] : [last, before];
  const [first = "", inline] = moveLine.split(INLINE_SAY);
  const move = MOVE.exec(first)?.[1];
  if (move === undefined) return;
  return { move: plainMove(move), say: plainRemark(inline ?? sayLine), to: to && plainMove(to) };
}
