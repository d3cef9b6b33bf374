import { titleOf } from "../boards/drawings.ts";
import type { Home } from "../data.ts";
import { plural, totalCost } from "../format.ts";
import { Banner, Header, Notice } from "../header.tsx";
import { linkTo, type Route } from "../route.ts";
import { useHome } from "../sources/follow.ts";
import type { Source } from "../sources/source.ts";
import "./home.css";
import { LiveMatches, Matches } from "./matches.tsx";
import { Standings } from "./standings.tsx";

function describeTotals({ totals, tables = [] }: Partial<Home>): string | undefined {
  if (!totals) return;
  const { matches, moves, cost_usd, unknown_price } = totals;
  const unmetered = tables.some(({ standings }) => standings.some((row) => row.unmetered));
  const cost = totalCost(cost_usd, unknown_price, unmetered);
  return [plural(matches, "match", "matches"), plural(moves, "move"), cost].join(" · ");
}

export function HomePage({ source, route }: { source: Source; route: Route }) {
  const { home, trouble } = useHome(source);
  if (!home) return <Notice title="Matches">{trouble ?? "Loading…"}</Notice>;
  const { title = "", note, live, finished, tables = [] } = home;
  const table = tables.find(({ game }) => game === route.game) ?? tables[0];
  return (
    <>
      <Header title={title} home />
      <Banner text={trouble} />
      <main class="home">
        {live && <LiveMatches list={live} />}
        {table && (
          <div class="tabs">
            <nav aria-label="Games">
              {tables.map(({ game }) => (
                <a
                  key={game}
                  href={linkTo({ game })}
                  aria-current={game === table.game ? "page" : undefined}
                >
                  {game === undefined ? "All games" : titleOf(game)}
                </a>
              ))}
            </nav>
            <span class="faint">{describeTotals(home)}</span>
          </div>
        )}
        {table && <Standings table={table} />}
        {finished && finished.rows.length > 0 && (
          <Matches list={finished} route={route} held={source.held} />
        )}
      </main>
      {note && <footer>{note}</footer>}
    </>
  );
}
