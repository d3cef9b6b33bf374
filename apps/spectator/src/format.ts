/** At most two decimals, and none that are zero. Intl would add tens of milliseconds to a start. */
export function figure(value: number): string {
  const [whole = "", decimals] = String(Number(value.toFixed(2))).split(".");
  const grouped = whole.replace(/\B(?=(\d{3})+$)/g, ",");
  return decimals ? `${grouped}.${decimals}` : grouped;
}

export function signed(value: number): string {
  return figure(value).replace(/^(?!-|0$)/, "+");
}

export function plural(value: number, one: string, many = `${one}s`): string {
  return `${figure(value)} ${value === 1 ? one : many}`;
}

export function dollars(usd: number | null): string {
  if (usd === null) return "cost unknown";
  return `$${usd > 0 && usd < 0.1 ? Number(usd.toPrecision(2)) : usd.toFixed(2)}`;
}

export function duration(ms: number): string {
  if (ms < 1000) return `${Math.round(ms)} ms`;
  const seconds = Math.round(ms / 1000);
  if (seconds < 60) return `${(ms / 1000).toFixed(1)} s`;
  return `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
}

/**
 * Names of at most `most` letters, for SVG, which does not cut text. Each keeps its start. Of those
 * that would then look alike, each keeps a little of its start and the place where they differ.
 */
export function shortened(names: readonly string[], most: number): string[] {
  const all = names.map((name) => [...name]);
  const cut = (letters: string[], room: number) =>
    letters.length > room ? `${letters.slice(0, room - 1).join("")}…` : letters.join("");
  return all.map((letters) => {
    const alike = all.filter((other) => cut(other, most) === cut(letters, most));
    const differs = [...letters, ""].findIndex((letter, at) =>
      alike.some((other) => (other[at] ?? "") !== letter),
    );
    if (differs < 0) return cut(letters, most);
    const start = Math.ceil(most / 2);
    const room = most - start;
    const from = Math.min(differs - 1, letters.length - room);
    return cut(letters, start) + cut(letters.slice(from), room);
  });
}

/** Joins those of the phrases that are present. */
export function dotted(phrases: readonly (string | false | undefined)[]): string {
  return phrases.filter(Boolean).join(" · ");
}
