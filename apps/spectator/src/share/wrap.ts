// SVG does not wrap text, and nothing can measure it outside a browser.

/** The widths of Arial Bold in ems, rounded up by class. Arimo and Liberation Sans share them. */
const WIDTHS: [letters: RegExp, ems: number][] = [
  [/^[ijlI.,'’ /]/, 0.28],
  [/^[frt!:;()[\]*-]/, 0.37],
  [/^[aceksvxyz\d]/, 0.56],
  [/^[mMW@%…—]/, 0.96],
  [/^[wA-Z&]/, 0.76],
  [/^[ -\u00ff]/, 0.62],
  [/^[\u0100-\u1fff]/, 0.72],
];
const WIDEST = 1.28;

function lettersOf(text: string): string[] {
  return text.match(/\P{M}\p{M}{0,2}/gu) ?? [];
}

function widthOf(text: string): number {
  const widths = lettersOf(text).map((one) => WIDTHS.find(([kind]) => kind.test(one))?.[1]);
  return widths.reduce((sum: number, width) => sum + (width ?? WIDEST), 0);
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
