import { writeFileSync } from "node:fs";
import { publicName } from "@tiltyard/arena";
import { type AgentIdentity, oneLine, parseLog } from "@tiltyard/engine";
import { holdsResults, type Results } from "@tiltyard/store";
import { logAt } from "@tiltyard/tournament";
import { matchHead, runHead, withHead } from "./head.ts";
import { pageWith, replayBlock } from "./page.ts";
import { describeRedaction } from "./redaction.ts";
import { type Reading, storedReplay, storedRun } from "./stored.ts";

/** A report lists every match, and holds as many replays as keep it quick to open. */
const MAX_REPLAYS = 500;
const MAX_CHARACTERS = 24_000_000;

/** The first match of each line-up in each game, then the second of each, and so on. */
function interleaved(matches: Results["matches"]): Results["matches"] {
  const counts = new Map<string, number>();
  const layers: Results["matches"][] = [];
  for (const match of matches) {
    const lineUp = [match.game, ...match.seats.map(({ agent }) => agent).sort()].join("\n");
    const count = counts.get(lineUp) ?? 0;
    counts.set(lineUp, count + 1);
    layers[count] ??= [];
    layers[count].push(match);
  }
  return layers.flat();
}

/** The matches that the page cites, then one for each pair of agents, then the rest. */
export function replayOrder({ plan, matches, unfinished }: Results, cited: string[]): string[] {
  const stored = interleaved(matches.filter(({ bytes }) => bytes > 0));
  const met = new Set<string>();
  const firsts = stored.filter(({ seats }) => {
    const before = met.size;
    for (const { agent } of seats) {
      for (const other of seats) if (agent < other.agent) met.add(`${agent}\n${other.agent}`);
    }
    return met.size > before;
  });
  const mentioned = new Set(cited);
  const linked = stored.filter(({ id }) => mentioned.has(id));
  // An arena's unfinished matches may still be in play, and a replay would give away their secrets.
  const all = [...linked, ...firsts, ...stored, ...(plan ? unfinished : [])];
  return [...new Set(all.map(({ id }) => id))];
}

/** A page that holds one match. */
export function matchPage(path: string, reading: Reading): string {
  const replay = storedReplay(path, reading);
  const html = pageWith({ mode: "file", matches: [replay.id] }, [replayBlock(0, replay)]);
  return withHead(html, matchHead(replay));
}

interface Page {
  html: string;
  notice: string;
  /** Asked for only if the page is redacted, since a log is read again for them. */
  agents(): readonly AgentIdentity[];
}

function runPage(path: string, reading: Reading): Page {
  const { run, home, replay } = storedRun(path, reading);
  const all = replayOrder(run, home.cited ?? []);
  const blocks: string[] = [];
  let size = 0;
  for (const id of all.slice(0, MAX_REPLAYS)) {
    if (size > MAX_CHARACTERS) break;
    const block = replayBlock(blocks.length, replay(id));
    size += block.length;
    blocks.push(block);
  }
  const [held, total] = [blocks.length, all.length].map((count) => count.toLocaleString("en-US"));
  const kind = run.plan ? "matches" : "finished matches";
  const rest = held === total ? "" : " (`tiltyard replay RUN --web` shows them all)";
  const privacy = describeRedaction(reading.redact ?? false);
  const notice = `The file holds replays of ${held} of the ${total} ${kind}${rest}. ${privacy}`;
  const matches = all.slice(0, blocks.length);
  const html = pageWith({ mode: "file", home: { ...home, note: notice }, matches }, blocks);
  return { html: withHead(html, runHead(home, run.matches)), notice, agents: () => run.agents };
}

function logPage(path: string, reading: Reading): Page {
  const agents = () => parseLog(logAt(path).text).header.agents;
  const notice = describeRedaction(reading.redact ?? false);
  return { html: matchPage(path, reading), notice, agents };
}

export function writeHtml(
  source: string,
  { out, games, redact }: Reading & { out: string },
): { notice: string } {
  const page = holdsResults(source) ? runPage : logPage;
  const { html, notice, agents } = page(source, { games, redact });
  writeFileSync(out, html, { flag: "wx" });
  if (!redact) {
    return { notice: `${notice}\nBefore you share it, export it with --redact to leave that out.` };
  }
  const renamed = agents().filter((agent) => publicName(agent) !== agent.name);
  const key = new Set(
    renamed.map((agent) => `${publicName(agent)} is ${oneLine(agent.name, 200)}`),
  );
  return { notice: [notice, ...key].join("\n") };
}
