// An exported page's title and description, for link previews and searches, which run no script.
import type { Home, Replay } from "./data.ts";

export interface Head {
  title: string;
  description: string;
}

const count = (value: number, one: string, many: string) =>
  `${value.toLocaleString("en-US")} ${value === 1 ? one : many}`;

export function matchHead({ game, agents, frames, status }: Replay): Head {
  const names = agents.map(({ label }) => label);
  const kind = status === "finished" ? "a" : "an unfinished";
  const players = new Intl.ListFormat("en").format(names);
  const moves = count(frames.length - 1, "move", "moves");
  return {
    title: `${game}: ${names.join(" v ")}`,
    description: `A replay of ${kind} match of ${game}, played by ${players}, in ${moves}.`,
  };
}

export function runHead({ title }: Home, finished: readonly { game: string }[]): Head {
  const matches = count(finished.length, "finished match", "finished matches");
  const games = new Intl.ListFormat("en").format(new Set(finished.map(({ game }) => game)));
  return { title, description: `Results and replays from ${matches}${games && ` of ${games}`}.` };
}

export function withHead(html: string, head: Head): string {
  const [title, description] = [`${head.title} · Tiltyard`, head.description].map((text) =>
    text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`),
  );
  const tags = [
    `<title>${title}</title>`,
    `<meta name="description" content="${description}" />`,
    `<meta property="og:title" content="${title}" />`,
    `<meta property="og:description" content="${description}" />`,
  ];
  return html.replace("<title>Tiltyard</title>", () => tags.join("\n    "));
}
