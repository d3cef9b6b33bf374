import { LiveMatch, type StandingsReply } from "@tiltyard/arena";
import { comparableOptions, type Header } from "@tiltyard/engine";
import type { Agent, GameEntry, Resources } from "@tiltyard/host";
import { gameOfLog, stderrFile, ThreadPool } from "@tiltyard/host";
import { ArenaWriter, byStart, isLive, noLog, readLog, summarize } from "@tiltyard/store";
import { briefStandings, standingsText } from "@tiltyard/tournament";
import type { readLadders } from "./ladder.ts";
import { RECORD_TASKS } from "./record-tasks.ts";

export interface RecordsOptions {
  data: string;
  games: readonly GameEntry[];
  agents: readonly Agent[];
  /** Whether this process holds the folder's lock, and so its matches can outlive it. */
  persistent: boolean;
}

/** How many of the matches on disk are listed after a restart. */
const LISTED = 100;

/** An arena's stored matches, and the ladders made from them. */
export class Records {
  private readonly folder: ArenaWriter;
  private readonly pool: ThreadPool<typeof RECORD_TASKS>;
  /** The matches of this process, which are not missing from a ladder though they have no result. */
  private readonly inPlay = new Set<string>();
  /** How many matches this process has added. */
  private added = 0;
  private cached?: { key: string; ladders: Promise<ReturnType<typeof readLadders>> };

  constructor(
    private readonly options: RecordsOptions,
    private readonly resources: Pick<Resources, "lobby" | "pool">,
  ) {
    this.folder = new ArenaWriter(options.data, options.persistent);
    const script = new URL("./records.worker.js", import.meta.url);
    this.pool = new ThreadPool({ script, inline: RECORD_TASKS, size: resources.pool.size });
  }

  close(): Promise<void> {
    return this.pool.close();
  }

  pathFor(id: string): string {
    return this.folder.livePath(id);
  }

  /** The logs that the last server left in play. */
  leftInPlay(): string[] {
    return this.folder.leftInPlay();
  }

  read(path: string) {
    const log = readLog(path);
    return { log, game: this.gameOf(log.header) };
  }

  open(match: LiveMatch): void {
    if (!this.options.persistent) this.inPlay.add(match.id);
  }

  /** Indexes a match that is over, and moves its files out of `live`. */
  async add(match: LiveMatch): Promise<void> {
    const { referee, lines, id } = match;
    const { game, header, result } = referee;
    const summary = !result
      ? undefined
      : game.judge?.luck || game.judge?.figures
        ? await this.pool.run("summary", lines, { game })
        : summarize(referee, lines);
    const outputs = header.agents.flatMap((_, seat) => stderrFile(match, seat) ?? []);
    this.folder.add(referee, [...outputs, this.pathFor(id)], summary);
    this.inPlay.delete(id);
    if (header.practice) return;
    this.added++;
    this.resources.lobby.standingsChanged();
  }

  /** A finished match, read back from its log. */
  recall(id: string): LiveMatch | undefined {
    const match = this.reread(id);
    return match?.referee.result ? match : undefined;
  }

  /** Brings the index up to date, and has a restarted server list the latest matches that ended. */
  restore(warn: (message: string) => void): void {
    const { matches, unfinished } = this.folder.updateIndex((header) => this.gameOf(header), {
      onSkipped: ({ message }) => warn(`A log is left out of the ladders. ${message}`),
    });
    if (!this.options.persistent) return;
    const ended = [
      ...matches.filter(({ bytes }) => bytes > 0),
      ...unfinished.filter(({ stopped }) => stopped),
    ].filter((match) => !isLive(match));
    for (const { id } of ended.sort(byStart).slice(-LISTED)) {
      const match = this.reread(id);
      if (match) this.resources.lobby.matches.add(match);
    }
  }

  async standings(game?: string): Promise<StandingsReply> {
    const ladders = (await this.ladders()).filter(([name]) => game === undefined || name === game);
    const texts = ladders.map(
      ([name, standings]) => `Ladder of ${name}\n${standingsText(standings)}`,
    );
    return {
      text: texts.join("\n\n") || "No rated match has finished yet.",
      data: {
        ladders: Object.fromEntries(ladders.map(([name, one]) => [name, briefStandings(one)])),
      },
      whole: { ladders: Object.fromEntries(ladders) },
    };
  }

  private gameOf(header: Header) {
    const offered = this.options.games.map(({ game }) => game);
    return gameOfLog(header, offered);
  }

  /** A match that is over, with a result or stopped. */
  private reread(id: string): LiveMatch | undefined {
    const path = this.folder.endedPath(id);
    if (!path) return;
    try {
      const { game, log } = this.read(path);
      const match = LiveMatch.resume(game, log, () => noLog);
      const stop = log.lines.findLast((line) => line.type === "stopped");
      if (stop) match.stop(stop.cause, stop.message);
      return match.over ? match : undefined;
    } catch {
      // It is missing, or of a game that is no longer here. Why is not for a caller to learn.
    }
  }

  /** Fits at most once for each change of the folder, and one fit at a time however many ask. */
  private async ladders(): Promise<ReturnType<typeof readLadders>> {
    await this.cached?.ladders.catch(() => {});
    const key = `${this.folder.stamp()} ${this.added}`;
    if (this.cached?.key !== key) {
      const { data, games, agents } = this.options;
      const ladders = this.pool.run("ladders", {
        folder: data,
        games: games.map(({ game, options, talk, seats }) => ({
          game: game.name,
          version: game.version,
          options: comparableOptions(game, options),
          former: game.formerOptions,
          talk,
          seats,
        })),
        agents: agents.map(({ name, spec, settings, hosting }) => ({
          name,
          spec,
          settings,
          hosting,
        })),
        inPlay: [...this.inPlay],
      });
      this.cached = { key, ladders };
    }
    return this.cached.ladders;
  }
}
