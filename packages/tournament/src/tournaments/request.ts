import { InputError, isRemote, oneOf } from "@tiltyard/engine";
import type { GameEntry, GivenGame } from "@tiltyard/host";
import {
  type Agent,
  agentReader,
  type GivenAgent,
  isGuest,
  isPaid,
  parseAgent,
  STANDARD_BOTS,
  Tokens,
} from "@tiltyard/host";
import { labelOf, type Plan, readPlans } from "@tiltyard/store";
import {
  entryOf,
  type RunConditions,
  type RunContents,
  type RunRequest,
  runRequest,
  storedGames,
} from "../runs/request.ts";
import { botsOf } from "../schedule/adaptive-game.ts";
import { hasStages } from "../schedule/formats.ts";
import { type Entries, FORMATS, type Format } from "../schedule/schedule.ts";
import { plannedEntries, settingsOf, type TournamentSettings } from "../schedule/settings.ts";
import { Tally } from "../standings/tally.ts";
import { scalesOf, withLevels } from "./levels.ts";

const DEFAULT_ROUNDS = 10;
const DEFAULT_PRECISION = 100;
const MAX_TABLES = 100;
const MAX_STAGES = 1000;
const DEFAULT_GAME = "connect4";

export type TournamentRequest = RunRequest<TournamentSettings>;

export interface TournamentOptions extends RunConditions {
  /** Names, paths of modules, games, or what `gameEntry` returns. By default Connect Four. */
  games?: readonly (GivenGame | GameEntry)[];
  /** By default bot:random, bot:greedy and bot:search. */
  agents?: readonly GivenAgent[];
  format?: string;
  /** For each pairing. */
  rounds?: number;
  /** Paid agents play until the budget is spent. With no format or rounds, a new run is then adaptive. */
  untilSpent?: boolean;
  /** The half-width of the 95% interval, in Elo, at which an adaptive run stops. By default 100. */
  precision?: number;
  /** Seats each game's levels in an adaptive run, and rates on their fixed scale. */
  levels?: boolean;
  /** Of a Swiss tournament. By default, enough to leave one agent unbeaten. */
  stages?: number;
  /** The agent whose rating is fixed at 1500. */
  anchor?: string;
  seed?: string;
  /** The run's folder. If it holds a run, that run is resumed. */
  out?: string;
}

/** With `data` and no `remote:` agent named, everyone who holds a token there is entered. */
function entrantsOf({ agents = [], data }: TournamentOptions): Agent[] {
  const given = agents.map(agentReader());
  if (data === undefined || given.some(isRemote)) return given;
  const holders = new Tokens(data).list();
  if (holders.length === 0) {
    throw new InputError(
      `${data} holds no tokens. Make one for each agent with "tiltyard token add".`,
    );
  }
  return [...given, ...holders.map(({ name }) => parseAgent(`remote:${name}`))];
}

/** Results decide the pairings of later stages, so nothing that affects results may change. */
function checkStages(was: Plan, now: RunContents<TournamentSettings>): void {
  const { format, stages } = settingsOf(was);
  const names = ({ agents }: typeof now | Plan) => agents.map(({ name }) => name);
  const late = names(now).filter((name) => !names(was).includes(name));
  const refuse = (what: string) => new InputError(`A ${format} that has begun ${what}`);
  if (late.length > 0)
    throw refuse(`takes no late entry: ${late.join(", ")}. Choose another --out.`);
  if (names(now).join("\n") !== names(was).join("\n")) {
    throw refuse(`keeps its agents, in their order: ${names(was).join(", ")}.`);
  }
  const games = was.games.map(labelOf).sort();
  const gamesNow = now.games.map(labelOf).sort();
  if (games.join() !== gamesNow.join()) throw refuse(`keeps its games: ${games.join(", ")}.`);
  if ((now.settings.stages ?? 0) < (stages ?? 0)) throw refuse(`keeps its ${stages} stages.`);
}

function defaultFormat(options: TournamentOptions, agents: readonly Agent[]): Format {
  // People and remote agents cannot be kept playing until someone else's budget is spent.
  const openEnded = options.untilSpent && options.rounds === undefined && !agents.some(isGuest);
  return openEnded ? "adaptive" : "round-robin";
}

/** The settings that only an adaptive run has. */
function adaptiveSettings(
  options: TournamentOptions,
  agents: readonly Agent[],
  games: readonly GameEntry[],
  earlier: TournamentSettings | undefined,
): Partial<TournamentSettings> {
  if (options.rounds !== undefined) {
    throw new InputError("An adaptive run takes no --rounds. It stops at --precision or --budget.");
  }
  const asked = options.precision ?? earlier?.precision;
  if (asked !== undefined && !(asked >= 1 && Number.isFinite(asked))) {
    throw new InputError("The precision is a number of Elo, at least 1.");
  }
  const until_spent = asked === undefined && Boolean(options.untilSpent) && agents.some(isPaid);
  const precision = until_spent ? undefined : (asked ?? DEFAULT_PRECISION);
  if (!options.levels && !earlier?.scales) return { until_spent, precision };
  if (options.anchor !== undefined) {
    throw new InputError("Ratings on a fixed scale take no anchor: bot:random is at 0.");
  }
  const scales = scalesOf(games, agents, earlier?.scales, options.notify);
  const bots = withLevels(agents, games, scales).slice(agents.length);
  const scale_bots = bots.map(({ name }) => name);
  return { until_spent, precision, scales, scale_bots, anchor: undefined };
}

/** `earlier` are the settings of the run being resumed, which fill in what is left out. */
function settingsFrom(
  options: TournamentOptions,
  agents: readonly Agent[],
  games: readonly GameEntry[],
  earlier: TournamentSettings | undefined,
): TournamentSettings {
  const onlyAdaptive = options.precision !== undefined || options.levels;
  const format = oneOf(
    "format",
    options.format ??
      (onlyAdaptive ? "adaptive" : earlier?.format) ??
      defaultFormat(options, agents),
    FORMATS,
  );
  const staged = hasStages(format);
  if (onlyAdaptive && format !== "adaptive") {
    throw new InputError("Only an adaptive run is given a precision, or rates on a fixed scale.");
  }
  const settled = earlier && (staged || hasStages(earlier.format) || earlier.format === "adaptive");
  if (settled && earlier.format !== format) {
    const [was, now] = [earlier.format, format].map((name) =>
      name === "adaptive" ? "an adaptive run" : `a ${name}`,
    );
    throw new InputError(`${options.out} holds ${was}, which cannot become ${now}.`);
  }
  if (options.stages !== undefined && format !== "swiss") {
    throw new InputError("Only a Swiss tournament is given a number of stages.");
  }
  if ((options.stages ?? 0) > MAX_STAGES) {
    throw new InputError(
      `A Swiss tournament has at most ${MAX_STAGES} stages. For more matches, raise --rounds.`,
    );
  }
  const rounds = options.rounds ?? earlier?.rounds ?? DEFAULT_ROUNDS;
  const valued = games.filter(({ game }) => game.scoring === "value").map(labelOf);
  const byScore = staged && valued.length > 0 ? valued : undefined;
  return settingsOf({
    kind: "tournament",
    settings: {
      format,
      rounds,
      until_spent: Boolean(options.untilSpent) && !staged && agents.some(isPaid),
      most_tables: earlier ? earlier.most_tables : MAX_TABLES,
      stages: options.stages ?? earlier?.stages,
      deciding: staged ? (earlier?.deciding ?? rounds) : undefined,
      by_score: earlier ? earlier.by_score : byScore,
      anchor: options.anchor ?? earlier?.anchor,
      ...(format === "adaptive" && adaptiveSettings(options, agents, games, earlier)),
    },
  });
}

/** Checks a tournament's options, and takes those left out from the run that it resumes. */
export async function tournamentRequest(options: TournamentOptions): Promise<TournamentRequest> {
  const { out } = options;
  const last = out === undefined ? undefined : readPlans(out).at(-1);
  const earlier = last && settingsOf(last);
  const entrants = entrantsOf(options);
  if (entrants.length === 0 && last?.agents.some(({ name }) => !STANDARD_BOTS.includes(name))) {
    throw new InputError(`Name the agents of ${out} again, or run "tiltyard resume ${out}".`);
  }
  const defaultGames = () => (last ? storedGames(last.games) : [DEFAULT_GAME]);
  const games = await Promise.all(
    (options.games?.length ? options.games : defaultGames()).map(entryOf),
  );
  if (options.levels && entrants.length === 0) throw new InputError("Name an agent to rate.");
  const rated = entrants.length > 0 ? entrants : STANDARD_BOTS.map((bot) => parseAgent(bot));
  const settings = settingsFrom(options, rated, games, earlier);
  const agents = withLevels(rated, games, settings.scales ?? {});
  if (agents.length < 2) throw new InputError("A tournament takes at least two agents.");

  // A tally refuses an unknown anchor, and it is better refused before the matches than after.
  new Tally({ agents: [...(last?.agents ?? []), ...agents], anchor: settings.anchor });
  const contents = { kind: "tournament", games, agents, settings } as const;
  if (last && hasStages(settings.format)) checkStages(last, contents);
  return requestOf(contents, options);
}

/** As `runRequest`. One game's ladder may be longer than another's, so a level plays only its own. */
export function requestOf(
  contents: RunContents<TournamentSettings>,
  options: Parameters<typeof runRequest>[1],
): TournamentRequest {
  const { scales, scale_bots } = contents.settings;
  const plays = (agent: string, game: string) =>
    !scale_bots?.includes(agent) || botsOf(scales?.[game]).includes(agent);
  return { ...runRequest(contents, options), plays };
}

export function entriesOf({ plan, lineup }: TournamentRequest): Entries {
  const names = (agents: readonly Agent[]) => agents.map(({ name }) => name);
  const paid = names(plan.settings.until_spent ? lineup.agents.filter(isPaid) : []);
  // People and remote agents cannot be kept playing until someone else's budget is spent.
  const attending = names(lineup.agents.filter(isGuest));
  return {
    ...plannedEntries(plan),
    endless: (table) =>
      table.some((name) => paid.includes(name)) && !table.some((name) => attending.includes(name)),
  };
}
