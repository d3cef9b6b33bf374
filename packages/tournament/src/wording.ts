import type { Estimate } from "@tiltyard/stats";

const MAX_LISTED = 8;

/** `12,345`, without the start-up cost of Intl. */
export function whole(count: number): string {
  return String(Math.round(count)).replace(/\B(?=(\d{3})+$)/g, ",");
}

export function plural(count: number, noun: string): string {
  const ending = noun.endsWith("ch") ? "es" : "s";
  return `${whole(count)} ${noun}${count === 1 ? "" : ending}`;
}

/** Never claims certainty. */
export function percent(probability: number): string {
  const points = Math.round(probability * 100);
  return points > 99 ? ">99%" : points < 1 ? "<1%" : `${points}%`;
}

export function dollars(usd: number): string {
  return `$${usd.toFixed(usd > 0 && usd < 0.1 ? 4 : 2)}`;
}

/** Three significant digits, or the whole number if it is longer. */
export function figure(value: number): string {
  return Math.abs(value) >= 100 ? whole(value) : String(Number(value.toPrecision(3)));
}

/** `1.25 (-0.40 to 2.90)`, with as many decimals as the size of the numbers calls for. */
export function withInterval({ mean, low, high }: Estimate): string {
  const size = Math.max(Math.abs(mean), Math.abs(low ?? 0), Math.abs(high ?? 0));
  const places = size >= 100 ? 0 : size >= 10 ? 1 : 2;
  const show = (value: number) => Number(value.toFixed(places)).toFixed(places);
  return low === null || high === null
    ? show(mean)
    : `${show(mean)} (${show(low)} to ${show(high)})`;
}

export function listed(names: readonly string[]): string {
  const rest = names.length - MAX_LISTED;
  return names.slice(0, MAX_LISTED).join(", ") + (rest > 0 ? ` and ${rest} more` : "");
}
