import { useMemo } from "preact/hooks";
import { titleOf } from "../boards/drawings.ts";
import type { Home, Leaderboard } from "../data.ts";
import { Banner, Header, Notice } from "../header.tsx";
import { linkTo, type Route } from "../route.ts";
import type { Source } from "../sources/source.ts";
import { Chart } from "./chart.tsx";
import { differences } from "./charts.ts";
import "./home.css";
import { useHome } from "../sources/follow.ts";
import { LiveMatches, Matches } from "./matches.tsx";
import { useRememberedScroll } from "./remembered.ts";
import { Notes, Sections } from "./sections.tsx";
import { Standings } from "./standings.tsx";

const NONE: ReadonlySet<string> = new Set();

function Tabs({ tables, current }: { tables: Leaderboard[]; current?: Leaderboard }) {
  return (
    <nav class="tabs" aria-label="Games">
      {tables.map((table) => (
        <a
          key={table.game}
          href={linkTo({ game: table.game })}
          aria-current={table === current ? "page" : undefined}
        >
          {table.game === undefined ? "All games" : titleOf(table.game)}
        </a>
      ))}
    </nav>
  );
}

interface Props {
  home: Partial<Home>;
  route: Route;
  /** The matches that can be opened, where not all can. */
  held?: ReadonlySet<string>;
}

function Results({ home, route, held }: Props) {
  const { live, finished, outcome, shortfall, totals, tables = [], cited = [] } = home;
  const board = tables.find(({ game }) => game === route.game) ?? tables[0];
  const names = useMemo(() => new Map(home.names), [home.names]);
  const links = cited.filter((id) => held?.has(id) ?? true);
  const headline = outcome?.headline || board?.headline;
  const decided = <Sections sections={outcome?.sections ?? []} links={links} />;
  useRememberedScroll();
  return (
    <main class="home">
      {headline && (
        <div class="wide">
          <h2 class={`headline ${outcome?.tone ?? ""}`}>{headline}</h2>
          <Banner text={shortfall} />
          <Notes notes={outcome?.notes ?? totals} />
        </div>
      )}
      {live && <LiveMatches list={live} names={names} />}
      {outcome?.differences?.[0] && (
        <Chart
          title="Difference against the margin"
          hint="With 90% intervals. Further right is better for the candidate."
          data={outcome.differences}
          draw={differences}
        />
      )}
      {outcome?.headline && decided}
      {board && <Tabs tables={tables} current={board} />}
      {board && <Standings board={board} links={links} />}
      {!outcome?.headline && decided}
      {finished && finished.rows.length > 0 && (
        <Matches list={finished} names={names} route={route} held={held} />
      )}
    </main>
  );
}

export function HomePage({ source, route }: { source: Source; route: Route }) {
  const { home, failure } = useHome(source);
  if (!home) return <Notice title="Matches">{failure ?? "Loading…"}</Notice>;
  return (
    <>
      <Header title={home.title ?? ""} home />
      <Banner text={failure} />
      {/* No match can be opened while the host is away. */}
      <Results home={home} route={route} held={failure ? NONE : source.held} />
      {home.note && <footer>{home.note}</footer>}
    </>
  );
}
