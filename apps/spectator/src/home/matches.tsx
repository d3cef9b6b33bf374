import { useEffect, useMemo, useRef } from "preact/hooks";
import { titleOf } from "../boards/drawings.ts";
import type { MatchList, MatchRow } from "../data.ts";
import { figure, plural } from "../format.ts";
import { linkTo, type Route } from "../route.ts";
import { useRemembered } from "./remembered.ts";

const PAGE = 25;
const MOST_LIVE = 60;

interface Listing {
  list: MatchList;
  /** The agents' short names. */
  names: ReadonlyMap<string, string>;
}

function Seats({ list, names, row }: Listing & { row: MatchRow }) {
  const [, game, , seats, scores, forfeited] = row;
  const agents = seats.map((agent) => list.agents[agent] ?? "");
  const best = Math.max(...scores);
  const alone = scores.indexOf(best) === scores.lastIndexOf(best);
  // Only teammates can all score the whole of an outcome.
  const team = best === 1 && Math.min(...scores) === 0;
  const decided = (alone || team) && !list.winnerless?.includes(game);
  return agents.map((agent, seat) => (
    <span key={seat} class={decided && scores[seat] === best ? "entrant winner" : "entrant"}>
      {seat > 0 && <span class="faint"> v </span>}
      <bdi title={agent}>{names.get(agent) ?? agent}</bdi>
      {forfeited?.includes(seat) && <small> (forfeit)</small>}
    </span>
  ));
}

export function LiveMatches({ list, names }: Listing) {
  const { rows, games } = list;
  return (
    <section class="wide" aria-labelledby="live">
      <h2 id="live">
        In play {rows.length > 0 && <span class="mark live">{figure(rows.length)} live</span>}
      </h2>
      {rows.length === 0 && <p class="faint">No match is in play. One shows here as it starts.</p>}
      <ul class="in-play">
        {rows.slice(0, MOST_LIVE).map((row) => (
          <li key={row[0]}>
            <a class="card" href={linkTo({ match: row[0] })}>
              <b>{titleOf(games[row[1]] ?? "")}</b>
              <span>
                <Seats list={list} names={names} row={row} />
              </span>
            </a>
          </li>
        ))}
      </ul>
      {rows.length > MOST_LIVE && <p class="faint">The latest {MOST_LIVE} are shown.</p>}
    </section>
  );
}

/**
 * Each word must be in a match's id, game or agents, or say how it ended. Names are tested once, not
 * once a row.
 */
function found({ list, names }: Listing, route: Route, search: string): MatchRow[] {
  const { rows, games, agents } = list;
  const words = search
    .toLowerCase()
    .split(/\s+/)
    .filter(Boolean)
    .map((word) => ({
      word,
      inGame: games.map((game) => `${game} ${titleOf(game)}`.toLowerCase().includes(word)),
      inAgent: agents.map((agent) =>
        `${agent} ${names.get(agent) ?? ""}`.toLowerCase().includes(word),
      ),
      forfeit: ["forfeits", "forfeited"].some((ending) => ending.startsWith(word)),
      unfinished: "unfinished".startsWith(word),
    }));
  const pair = [route.agent, route.opponent].flatMap((name) =>
    name === undefined ? [] : agents.indexOf(name),
  );
  return rows.filter(
    ([id, game, , seats, scores, forfeited]) =>
      (route.game === undefined || games[game] === route.game) &&
      pair.every((agent) => seats.includes(agent)) &&
      words.every(
        ({ word, inGame, inAgent, forfeit, unfinished }) =>
          (forfeit && forfeited) ||
          (unfinished && scores.length === 0) ||
          inGame[game] ||
          seats.some((agent) => inAgent[agent]) ||
          id.includes(word),
      ),
  );
}

interface Props extends Listing {
  route: Route;
  held?: ReadonlySet<string>;
}

export function Matches({ list, names, route, held }: Props) {
  const [search, setSearch] = useRemembered("match search", "");
  const [shown, setShown] = useRemembered("matches shown", PAGE);
  const arrival = useRef(route);
  const section = useRef<HTMLElement>(null);
  const rows = useMemo(() => {
    const rows = found({ list, names }, route, search);
    // Those that can be watched come first.
    return held
      ? [...rows.filter(([id]) => held.has(id)), ...rows.filter(([id]) => !held.has(id))]
      : rows;
  }, [list, names, route, search, held]);
  useEffect(() => {
    // On the way back from a match, the page stays where it was.
    const back = route === arrival.current && scrollY > 0;
    if (route.agent !== undefined && !back) section.current?.focus();
  }, [route]);
  const unfinished = rows.filter((row) => row[4].length === 0).length;
  const pair = [route.agent, route.opponent].flatMap((name) =>
    name ? (names.get(name) ?? name) : [],
  );
  return (
    <section class="card wide" aria-labelledby="matches" ref={section} tabIndex={-1}>
      <div class="heading">
        <h2 id="matches" aria-live="polite">
          {plural(rows.length - unfinished, "match", "matches")}
          {unfinished > 0 && `, and ${figure(unfinished)} unfinished`}
        </h2>
        {route.agent !== undefined && (
          <a class="button filter" href={linkTo({ game: route.game })} title="Show all again">
            {pair.join(" v ")} ✕
          </a>
        )}
        <input
          type="search"
          aria-label="Search the matches"
          placeholder="Agent, game, id, forfeit or unfinished"
          value={search}
          onInput={(event) => setSearch(event.currentTarget.value)}
        />
      </div>
      {rows.length > 0 && (
        <table class="match-list">
          <thead>
            <tr>
              <th class="left">Game</th>
              <th class="left">Agents</th>
              <th>Scores</th>
              <th class="roomy">Moves</th>
              <th class="roomy">Id</th>
            </tr>
          </thead>
          <tbody>
            {rows.slice(0, shown).map((row) => {
              const [id, game, moves, , scores] = row;
              const seats = <Seats list={list} names={names} row={row} />;
              return (
                <tr key={id}>
                  <td class="left faint">{titleOf(list.games[game] ?? "")}</td>
                  <td class="left">
                    {held?.has(id) === false ? (
                      <>
                        {seats} <small class="faint">(no replay)</small>
                      </>
                    ) : (
                      <a class="row-link" href={linkTo({ match: id })}>
                        {seats}
                      </a>
                    )}
                  </td>
                  <td>{scores.map(figure).join(" : ") || "unfinished"}</td>
                  <td class="roomy">{moves ? figure(moves) : ""}</td>
                  <td class="roomy faint">
                    <code>{id}</code>
                  </td>
                </tr>
              );
            })}
          </tbody>
        </table>
      )}
      {rows.length > shown && (
        <button type="button" class="more" onClick={() => setShown(shown + 4 * PAGE)}>
          Show more
        </button>
      )}
    </section>
  );
}
