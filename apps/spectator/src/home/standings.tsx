import type { Leaderboard, Merit } from "../data.ts";
import { linkTo } from "../route.ts";
import { Chart, SaveChart } from "./chart.tsx";
import { headToHead, MOST_IN_MATRIX, priced, ratingByCost, ratings } from "./charts.ts";
import { useRemembered } from "./remembered.ts";
import { Notes, Sections } from "./sections.tsx";
import { type ShownColumn, SortedTable } from "./table.tsx";

/** An estimate and its interval, on a line from `least` to `most`. */
function Interval({ merit, least, most }: { merit: Merit; least: number; most: number }) {
  const at = (value: number) => `${5 + (90 * (value - least)) / (most - least || 1)}%`;
  return (
    <svg class="interval" aria-hidden="true">
      <line x1={at(merit.low)} x2={at(merit.high)} y1="50%" y2="50%" />
      <circle cx={at(merit.value)} cy="50%" r="4.5" />
    </svg>
  );
}

function columnsOf({ entrants, columns, game, measure }: Leaderboard): ShownColumn[] {
  const merits = entrants.flatMap(({ merit }) => merit ?? []);
  const least = Math.min(...merits.map(({ low }) => low));
  const most = Math.max(...merits.map(({ high }) => high));
  const names = entrants.map(({ agent, label }) => (
    <a key={agent} class="row-link" href={linkTo({ game, agent })} title={agent} dir="auto">
      {label}
    </a>
  ));
  function withIntervals(column: ShownColumn): ShownColumn {
    function draw(row: number) {
      const merit = entrants[row]?.merit;
      return (
        <div>
          <b>{column.cells[row]}</b>
          {merit && <Interval merit={merit} least={least} most={most} />}
        </div>
      );
    }
    return { ...column, class: "merit", draw };
  }
  return [
    { heading: "#", cells: entrants.map(({ place }) => place) },
    {
      heading: "Agent",
      left: true,
      cells: entrants.map(({ label }) => label),
      draw: (row) => names[row],
    },
    ...columns.map((column) =>
      column.heading.startsWith(measure) ? withIntervals(column) : column,
    ),
  ];
}

function Ranking({ board }: { board: Leaderboard }) {
  const [search, setSearch] = useRemembered("agent search", "");
  const words = search.toLowerCase().split(/\s+/);
  const found = board.entrants.map(({ agent, label }) =>
    words.every((word) => `${agent} ${label}`.toLowerCase().includes(word)),
  );
  return (
    <section class="card wide ratings" aria-label="Leaderboard">
      <div class="heading">
        <h2>Leaderboard</h2>
        <SaveChart name={board.measure} draw={(width) => ratings(board, width)} />
        <input
          type="search"
          aria-label="Search the agents"
          placeholder="Search the agents"
          value={search}
          onInput={(event) => setSearch(event.currentTarget.value)}
        />
      </div>
      <SortedTable
        label="Leaderboard"
        columns={columnsOf(board)}
        shows={(row) => found[row] === true}
      />
      {!found.includes(true) && <p class="hint">No agent has such a name.</p>}
      <Notes notes={board.notes} />
    </section>
  );
}

export function Standings({ board, links }: { board: Leaderboard; links: string[] }) {
  const { entrants, measure } = board;
  const among = entrants.length > MOST_IN_MATRIX ? ` The first ${MOST_IN_MATRIX} are drawn.` : "";
  const costed = priced(board);
  const leftOut =
    costed.length < entrants.length
      ? " Unrated agents and those of unknown cost are left out."
      : "";
  return (
    <>
      <Ranking board={board} />
      <Sections sections={board.details} links={links} />
      {board.head_to_head.length > 0 && (
        <Chart
          title="Head to head"
          hint={`The row's share of the points against the column, in percent. A cell leads to its matches.${among}`}
          data={board}
          draw={headToHead}
        />
      )}
      {costed.some(({ cost }) => cost > 0) && (
        <Chart
          title={`${measure} against cost`}
          hint={`The green line joins the best value: the highest estimate at each cost or less. Point at a dot for its name and figures.${leftOut}`}
          data={board}
          draw={ratingByCost}
        />
      )}
      <Sections sections={board.appendix} links={links} />
    </>
  );
}
