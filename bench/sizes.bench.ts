// Rating, gating, importing and the talk games, each on a usual input and a far larger one.
// Times are CPU seconds, threads included, and on the command line start-up too.
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Bench, inScratch, type Row } from "./measure.ts";
import { agentFlags, timed } from "./tournament/command.ts";

type Library = typeof import("../packages/tiltyard/src/index.ts");

const count = (number: number) => number.toLocaleString("en-US");

/** `size` agents, which take the specs in turn. */
function field(size: number, ...specs: string[]): string[] {
  return Array.from({ length: size }, (_, index) => `a${index}=${specs[index % specs.length]}`);
}

/** One player's archive, in which each opponent is met twice. */
function archive(games: readonly string[], size: number): string {
  const game = (index: number) => games[index % games.length] ?? "";
  const renamed = (index: number) => game(index).replace('"a1"', `"rival${index >> 1}"`);
  return Array.from({ length: size }, (_, index) => renamed(index)).join("");
}

/** A commit of so many files of 3 kB, with a config whose agent is `mine`. */
function makeRepository(path: string, files: number): void {
  for (let file = 0; file < files; file++) {
    const folder = join(path, String(Math.floor(file / 100)));
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, `${file}.txt`), `${file}\n`.padStart(10).repeat(300));
  }
  writeFileSync(join(path, "tiltyard.yaml"), "agents:\n  mine: bot:greedy\n");
  const author = "-c user.name=bench -c user.email=bench@example.com -c gc.auto=0";
  for (const words of ["init -q", "add -A", `${author} commit -qm files`]) {
    execFileSync("git", words.split(" "), { cwd: path });
  }
}

/** As 0.1.0 indexed it, with no digest of each match's play. */
function removePlay(run: string): void {
  const index = join(run, "index.jsonl");
  writeFileSync(index, readFileSync(index, "utf8").replace(/,"play":"\w+"/g, ""));
}

const bench: Bench = () =>
  inScratch(async (folder) => {
    const library: Library = await import(new URL("../dist/index.js", import.meta.url).href);
    const path = (name: string) => join(folder, name);
    const rows: Row[] = [];
    async function command(feature: string, input: string, words: string, ...more: string[]) {
      const { cpuSeconds: value } = await timed(folder, [...words.split(" "), ...more]);
      rows.push({ feature, through: `command line, ${input}`, value, unit: "CPU s" });
    }
    async function call(feature: string, input: string, work: () => unknown) {
      const start = process.cpuUsage();
      await work();
      const { user, system } = process.cpuUsage(start);
      rows.push({
        feature,
        through: `library, ${input}`,
        value: (user + system) / 1e6,
        unit: "CPU s",
      });
    }

    for (const size of [2, 8, 80]) {
      const [input, agents] = [`${size} agents`, field(size, "bot:level1", "bot:level2")];
      const terms = "--game connect4 --seed 1";
      await command("rate", input, `rate ${terms}`, ...agents);
      await command("rate --dry-run", input, `rate ${terms} --dry-run`, ...agents);
      const options = { games: ["connect4"], agents, seed: "1", out: path(`rated${size}`) };
      await call("rateAgents", input, () => library.rateAgents(options));
      const adaptive = `tournament ${terms} --format adaptive`;
      await command("tournament --format adaptive", input, adaptive, ...agentFlags(...agents));
    }
    await command("rate", "1 agent, ±10", "rate a=bot:level1 --game leduc --seed 1 --precision 10");

    const gate = "gate --game connect4 --seed 1 --candidate bot:greedy --baseline bot:random";
    await command("gate --expect better", "a clear gain", `${gate} --expect better`);
    await command("gate --dry-run", "the default margin", `${gate} --dry-run`);
    const fine = "--margin 0.015 --max-rounds 20000";
    await command("gate --dry-run", "a tenth of that margin", `${gate} --dry-run ${fine}`);
    const pair = { games: ["connect4"], candidate: "bot:greedy", baseline: "bot:random" };
    await call("runGate", "a clear gain", () =>
      library.runGate({ ...pair, seed: "1", out: path("gate") }),
    );
    for (const files of [1000, 10_000]) {
      makeRepository(path(`git${files}`), files);
      const words = "gate --game connect4 --seed 1 --candidate mine --baseline-ref HEAD";
      const { seconds: value } = await timed(path(`git${files}`), words.split(" "));
      const through = `command line, a commit of ${count(files)} files`;
      rows.push({ feature: "gate --baseline-ref", through, value, unit: "s, with git's work" });
    }

    const chess = "tournament --game chess --option plies=80 --rounds 50 --seed 1 --out chess";
    await timed(folder, [...chess.split(" "), ...agentFlags(...field(2, "bot:random"))]);
    await timed(folder, "export chess --format pgn --out chess.pgn".split(" "));
    const games = readFileSync(path("chess.pgn"), "utf8").split(/(?=\[Event )/);
    for (const size of [20, 2000]) {
      const [input, out] = [`${count(size)} games of 80 plies`, `games${size}`];
      writeFileSync(path("games.pgn"), archive(games, size));
      await command("import", input, `import games.pgn --out ${out}`);
      await call("importPgn", input, () => library.importPgn(path("games.pgn"), path(`${out}b`)));
      const players = `${input} against ${count(size / 2)} opponents`;
      await command("report", players, `report ${out}`);
      await command("report --no-habits", players, `report ${out} --no-habits`);
    }

    for (const [game, seats] of [
      ["mafia", 8],
      ["scuttle", 4],
    ] as const) {
      const agents = field(seats, "bot:search");
      await command("match", `${game}, ${seats} seats`, `match ${game} --seed 1`, ...agents);
      for (const matches of [80, 800]) {
        const words = `tournament --game ${game} --seats ${seats} --rounds ${matches / seats} --seed 1`;
        const input = `${game}, ${seats} seats, ${matches} matches`;
        await command("tournament", input, words, ...agentFlags(...agents));
      }
    }

    const old = { games: ["connect4"], agents: field(2, "bot:random"), seed: "1", rounds: 10_000 };
    await library.runTournament({ ...old, out: path("old") });
    removePlay(path("old"));
    cpSync(path("old"), path("old2"), { recursive: true });
    await command("report", "20,000 matches, first after 0.1.0", "report old");
    await command("resume", "20,000 matches, first after 0.1.0", "resume old2");
    return rows.sort((one, other) => one.feature.localeCompare(other.feature));
  });

export default bench;
