// SVG does not wrap text, and nothing can measure it outside a browser.

/** The widths of Arial Bold in ems, rounded up by class. Arimo and Liberation Sans share them. */
const WIDTHS: [letters: RegExp, ems: number][] = [
  [/^[ijlI.,'’ /]/, 0.278],
  [/^[ft!:;()[\]-]/, 0.333],
  [/^[r*]/, 0.39],
  [/^[aceksvxyz\d]$/, 0.556],
  [/^[FLTZ]/, 0.611],
  [/^[wGOQ]/, 0.778],
  [/^[mM%]/, 0.89],
  [/^[W@…—]/, 1],
  [/^[A-Z&]/, 0.722],
  [/^[ -\u00ff“”–]$/, 0.611],
  [/^[\u0100-\u1fff]/, 0.72],
];
const WIDEST = 1.28;

const PICTOGRAPH = /\p{Extended_Pictographic}[\ufe0f\p{Emoji_Modifier}]?/u.source;
/** A flag, a keycap, or pictographs that are joined into one. */
const EMOJI = `\\p{RI}{2}|[\\d#*]\\ufe0f?\\u20e3|${PICTOGRAPH}(?:\\u200d${PICTOGRAPH}){0,3}`;
const LETTER = new RegExp(`${EMOJI}|\\P{M}\\p{M}{0,2}`, "gu");

function lettersOf(text: string): string[] {
  return text.match(LETTER) ?? [];
}

function widthOf(text: string): number {
  const widths = lettersOf(text).map((one) => WIDTHS.find(([kind]) => kind.test(one))?.[1]);
  return widths.reduce((sum: number, width) => sum + (width ?? WIDEST), 0);
}

/** A line's emoji and the text between them, each with where it starts, in ems. */
export function runsOf(line: string): { text: string; start: number; emoji: boolean }[] {
  const parts = line.split(new RegExp(`(${EMOJI})`, "u"));
  return parts.flatMap((part, index) => {
    const text = part.trimStart();
    const start = widthOf(parts.slice(0, index + 1).join("")) - widthOf(text);
    return text ? [{ text, start, emoji: index % 2 === 1 }] : [];
  });
}

/** Breaks text into at most `most` lines of `ems`, and ends the last with "…" if some is left. */
export function wrap(text: string, ems: number, most: number): string[] {
  const lines: string[] = [];
  let line = "";
  let width = 0;
  for (const letter of lettersOf(text.replace(/\s+/g, " ").trim())) {
    line += letter;
    width += widthOf(letter);
    if (width <= ems) continue;
    if (lines.length + 1 >= most) {
      const kept = lettersOf(line);
      while (kept.length > 0 && widthOf(`${kept.join("")}…`) > ems) kept.pop();
      return [...lines, `${kept.join("").trimEnd()}…`];
    }
    const space = line.lastIndexOf(" ");
    const end = space > 0 ? space : line.length - letter.length;
    lines.push(line.slice(0, end));
    line = line.slice(end).trimStart();
    width = widthOf(line);
  }
  return line ? [...lines, line] : lines;
}
