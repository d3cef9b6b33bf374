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

/** For SVG, which does not cut text. It keeps the end of a name, where specs differ. */
export function shortened(name: string, most: number): string {
  const letters = [...name];
  return letters.length > most ? `…${letters.slice(1 - most).join("")}` : name;
}

/** Joins those of the phrases that are present. */
export function dotted(phrases: readonly (string | false | undefined)[]): string {
  return phrases.filter(Boolean).join(" · ");
}
