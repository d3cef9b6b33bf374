import { existsSync, mkdirSync, readdirSync, renameSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { LiveMatch, type Offer, publicName, type StandingsReply } from "@tiltyard/arena";
import type { Agent, Hosting } from "@tiltyard/host";
import { gameOfLog, stderrFile, Threads } from "@tiltyard/host";
import { noLog, readLog, summarize } from "@tiltyard/store";
import { standingsText } from "@tiltyard/tournament";
import {
  identityOf,
  ladderEntry,
  ladderJournal,
  needsIndexing,
  type readLadders,
  termsOf,
  type Unfinished,
} from "./ladder.ts";

export interface RecordsOptions {
  data: string;
  games: readonly Offer[];
  agents: readonly Agent[];
  /** Whether this process holds the folder's lock, and so its matches can outlive it. */
  lasting: boolean;
}

const MATCH_ID = /^m[\da-f]{12}$/;

function logsIn(folder: string): string[] {
  const names = existsSync(folder) ? readdirSync(folder) : [];
  return names.filter((name) => name.endsWith(".jsonl")).map((name) => join(folder, name));
}

/** The logs and ladders of a data folder. A match that outlives restarts is logged in `live/`. */
export class Records {
  private readonly ladder;
  private readonly live: string;
  private readonly finished: string;
  /** The matches of this process that the ladder has as unfinished until they end. */
  private readonly inPlay = new Set<string>();
  private cached?: { key: string; ladders: Promise<ReturnType<typeof readLadders>> };

  constructor(
    private readonly options: RecordsOptions,
    private readonly hosting: Hosting,
  ) {
    this.ladder = ladderJournal(options.data);
    this.finished = join(options.data, "matches");
    this.live = options.lasting ? join(options.data, "live") : this.finished;
    mkdirSync(this.finished, { recursive: true, mode: 0o700 });
    // The logs of live matches hold their seeds.
    mkdirSync(this.live, { recursive: true, mode: 0o700 });
  }

  pathFor(id: string): string {
    return join(this.live, `${id}.jsonl`);
  }

  /** The logs that the last server left in play. */
  leftInPlay(): string[] {
    return logsIn(this.live);
  }

  read(path: string) {
    const log = readLog(path);
    const games = this.options.games.map(({ game }) => game);
    return { log, game: gameOfLog(log.header, games) };
  }

  /** Where a match ends with its process, puts it on the ladder now, so that no crash can hide it. */
  open(match: LiveMatch): void {
    if (this.options.lasting) return;
    this.inPlay.add(match.id);
    this.markMissing(match, "unfinished");
  }

  /** Rates a match that is over, if it counts, and puts its log away. */
  async file(match: LiveMatch): Promise<void> {
    if (match.stopped) this.markMissing(match, match.stopped.cause);
    await this.rate(match);
    this.inPlay.delete(match.id);
    if (this.live === this.finished) return;
    const outputs = match.referee.header.agents.map((_, seat) => stderrFile(match, seat));
    for (const path of [...outputs, match.sink.path]) {
      if (path && existsSync(path)) renameSync(path, join(this.finished, basename(path)));
    }
  }

  /** A finished match, read back from its log. */
  recall(id: string): LiveMatch | undefined {
    if (!MATCH_ID.test(id)) return;
    const match = this.reread(join(this.finished, `${id}.jsonl`));
    return match?.referee.result ? match : undefined;
  }

  /** Writes the ladder again from the logs, if it is missing or was stored by 0.1.0. */
  async restoreLadder(): Promise<void> {
    if (!needsIndexing(this.options.data)) return;
    for (const path of logsIn(this.finished)) {
      const match = this.reread(path);
      const stop = match?.lines.findLast((line) => line.type === "stopped");
      if (match?.referee.result) await this.rate(match);
      else if (match && stop) this.markMissing(match, stop.cause);
    }
  }

  async standings(game?: string): Promise<StandingsReply> {
    const ladders = (await this.ladders()).filter(([name]) => game === undefined || name === game);
    const texts = ladders.map(
      ([name, standings]) => `Ladder of ${name}\n${standingsText(standings)}`,
    );
    return {
      text: texts.join("\n\n") || "No rated match has finished yet.",
      data: { ladders: Object.fromEntries(ladders) },
    };
  }

  private reread(path: string): LiveMatch | undefined {
    try {
      const { game, log } = this.read(path);
      if (log.lines.some(({ type }) => type === "result" || type === "stopped")) {
        return LiveMatch.resume(game, log, () => noLog);
      }
    } catch {
      // It is missing, or of a game that is no longer here. Why is not for a caller to learn.
    }
  }

  private markMissing(match: LiveMatch, cause: Unfinished["cause"]): void {
    const { id, game, agents, practice } = match.referee.header;
    if (practice) return;
    const seats = agents.map(({ name }) => ({ agent: name }));
    this.ladder.append(ladderEntry(match, { id, game, seats, cause }));
    if (cause !== "unfinished") this.hosting.lobby.standingsChanged();
  }

  private async rate(match: LiveMatch): Promise<void> {
    const { referee, lines } = match;
    const { game, header, result } = referee;
    if (!result || header.practice) return;
    const summary =
      game.judge?.luck || game.judge?.figures
        ? await this.hosting.service(Threads).run("summary", lines, { game })
        : summarize(referee, lines);
    this.ladder.append(ladderEntry(match, summary));
    this.hosting.lobby.standingsChanged();
  }

  /** Fits at most once for each change of the file, and one fit at a time however many ask. */
  private async ladders(): Promise<ReturnType<typeof readLadders>> {
    await this.cached?.ladders.catch(() => {});
    const size = statSync(this.ladder.path, { throwIfNoEntry: false })?.size ?? 0;
    if (size === 0) return [];
    const inPlay = [...this.inPlay];
    const key = `${size} ${inPlay}`;
    if (this.cached?.key !== key) {
      const { data, games, agents } = this.options;
      const ladders = this.hosting.service(Threads).run("ladders", {
        folder: data,
        games: games.map((offer) => [offer.game.name, termsOf(offer)]),
        listed: agents.map((agent) => [
          agent.name,
          { identity: identityOf(agent), shown: publicName(agent) },
        ]),
        inPlay,
      });
      this.cached = { key, ladders };
    }
    return this.cached.ladders;
  }
}
