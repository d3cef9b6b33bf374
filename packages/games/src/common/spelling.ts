/** A move between quotes, brackets or Markdown's marks, with none of them inside. */
const WRAPPED = /^["'`*_“”‘’[(<{]+ ?([^"`_“”‘[(<{]+?)[.!]? ?["'`*_“”‘’\])>}]+$/;

/** Removes what is only typography: wrapping, a closing `.` or `!`, and forms of one character. */
export function plain(text: string): string {
  const bare = text
    .replace(/[！-～]/g, (wide) => wide.normalize("NFKC"))
    .replace(/[\u2010-\u2015\u2212]/g, "-")
    .replaceAll("×", "x")
    .replace(/(?<!\.)\.$|!+$/, "");
  return (WRAPPED.exec(bare)?.[1] ?? bare).replaceAll("’", "'").trim();
}

/** A move as `plain` gives it, in lower case, and without the `I` of `I call`. */
export function spoken(text: string): string {
  return plain(text)
    .toLowerCase()
    .replace(/^i(?:'ll|'m| will| am)? /, "");
}

/** It stops short of twenty, after which a number is two words and could be read as two numbers. */
const NUMBERS =
  "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen".split(
    " ",
  );
const NUMBER = new RegExp(`\\b(${NUMBERS.join("|")})(e?s)?\\b`, "g");

/** `three sixes` becomes `3 6s`. */
export function withDigits(text: string): string {
  return text.replace(NUMBER, (_, word, plural) => `${NUMBERS.indexOf(word)}${plural ? "s" : ""}`);
}
