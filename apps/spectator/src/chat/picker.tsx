import type { App } from "@modelcontextprotocol/ext-apps";
import { useEffect, useState } from "preact/hooks";
import { titleOf } from "../boards/drawings.ts";
import { Banner, Header } from "../header.tsx";
import { textIn } from "../sources/app.ts";

/** The caller's own come first, and then the newest. */
const LIVE_SHOWN = 8;

interface Offered {
  name: string;
  summary: string;
  bots: string[];
}

interface Catalogue {
  games: Offered[];
  /** The house agents. */
  opponents: string[];
}

interface Listed {
  match: string;
  game: string;
  agents: string[];
  status: string;
}

export interface Started {
  id: string;
  /** The page from which the person plays, if they are the opponent. */
  link?: string;
  /** Whether the chat host would not pass the news on to its model. */
  untold?: boolean;
}

async function call<Data>(app: App, name: string, input: Record<string, unknown>): Promise<Data> {
  const result = await app.callServerTool({ name, arguments: input });
  if (result.isError) throw new Error(textIn(result));
  return result.structuredContent as Data;
}

/** The App shares its caller's seat with the model, so it joins and then asks the model to play. */
async function startFight(app: App, game: string, opponent: string): Promise<Started> {
  const joined = await call<{ match: string; note?: string }>(app, "join_match", {
    game,
    opponent,
  });
  const { match, note = "" } = joined;
  const rival = opponent === "human" ? "me" : opponent;
  const text = `You have a seat in Tiltyard match ${match}: ${game} against ${rival}. Read the rules with get_rules, then play it to the end with wait_for_turn and make_move.`;
  const untold = await app.sendMessage({ role: "user", content: [{ type: "text", text }] }).then(
    ({ isError }) => isError,
    () => true,
  );
  return { id: match, link: /https?:\S+/.exec(note)?.[0], untold };
}

export function Picker({ app, onStart }: { app: App; onStart(started: Started): void }) {
  const [{ games, opponents: house }, setCatalogue] = useState<Catalogue>({
    games: [],
    opponents: [],
  });
  const [live, setLive] = useState<Listed[]>([]);
  const [chosen, setChosen] = useState({ game: "", opponent: "bot:greedy" });
  const [starting, setStarting] = useState(false);
  const [failure, setFailure] = useState<string>();
  const fail = (error: Error) => {
    setFailure(error.message);
    setStarting(false);
  };
  useEffect(() => {
    call<Catalogue>(app, "list_games", {}).then(setCatalogue, fail);
    call<{ matches: Listed[] }>(app, "list_matches", {}).then(
      ({ matches }) => setLive(matches.filter(({ status }) => status === "live")),
      fail,
    );
  }, [app]);
  const game = games.find(({ name }) => name === chosen.game) ?? games[0];
  // The levels would crowd the other opponents out. The assistant can still name one.
  const bots = game?.bots.filter((bot) => !/^bot:level\d+$/.test(bot)) ?? [];
  const opponents = [...bots, ...house, "human"];
  const opponent = opponents.includes(chosen.opponent) ? chosen.opponent : "bot:greedy";
  const start = (name: string) => {
    setStarting(true);
    startFight(app, name, opponent).then(onStart, fail);
  };
  return (
    <>
      <Header title="Pick a fight for your assistant" />
      <Banner text={failure} role="alert" />
      {game && (
        <main class="picker">
          {live.length > 0 && (
            <section class="switch" aria-label="Live matches">
              {live.slice(0, LIVE_SHOWN).map(({ match, game, agents }) => (
                <button key={match} type="button" onClick={() => onStart({ id: match })}>
                  <span class="mark live">Live</span> {titleOf(game)}: {agents.join(" v ")}
                </button>
              ))}
            </section>
          )}
          <div class="switch games" role="radiogroup" aria-label="Game">
            {games.map(({ name, summary }) => (
              <label key={name} class="card">
                <input
                  type="radio"
                  name="game"
                  checked={name === game.name}
                  onChange={() => setChosen({ ...chosen, game: name })}
                />
                <b>{titleOf(name)}</b>
                <small>{summary}</small>
              </label>
            ))}
          </div>
          <div class="switch" role="radiogroup" aria-label="Opponent">
            {opponents.map((spec) => (
              <label key={spec} class="card">
                <input
                  type="radio"
                  name="opponent"
                  checked={spec === opponent}
                  onChange={() => setChosen({ ...chosen, opponent: spec })}
                />
                {spec === "human" ? "Me, in my browser" : spec}
              </label>
            ))}
          </div>
          <button
            type="button"
            class="primary"
            disabled={starting}
            onClick={() => start(game.name)}
          >
            Start the fight
          </button>
        </main>
      )}
    </>
  );
}
