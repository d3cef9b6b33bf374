import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { StandingsTable } from "../data.ts";
import { dollars, duration, figure } from "../format.ts";
import { linkTo } from "../route.ts";
import { CHARTS } from "./charts.ts";
import { costPerMove, estimatesOf, MOST_DRAWN } from "./estimates.ts";

interface ChartProps {
  table: StandingsTable;
  kind: keyof typeof CHARTS;
  title: string;
  hint: string;
}

/** Draws to fit its box. */
function Chart({ table, kind, title, hint }: ChartProps) {
  const box = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const element = box.current;
    if (!element) return;
    setWidth(element.clientWidth);
    // A chart that is drawn while sizes are being reported would set off another report.
    const observer = new ResizeObserver(() =>
      requestAnimationFrame(() => setWidth(element.clientWidth)),
    );
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  useLayoutEffect(() => {
    if (width > 0) box.current?.replaceChildren(CHARTS[kind](table, width));
  }, [table, kind, width]);
  return (
    <section class="card" aria-label={title}>
      <h2>{title}</h2>
      <p class="hint">{hint}</p>
      <div class={`chart ${kind}`} ref={box} />
    </section>
  );
}

function Figures({ table }: { table: StandingsTable }) {
  const { standings, scoring, game, notes } = table;
  const scored = scoring === "payoff" || scoring === "value";
  const rated = scoring !== "value";
  const contested = standings.some(({ wins, draws, losses }) => wins + draws + losses > 0);
  const lacking = standings.some(({ missing }) => missing > 0);
  return (
    <section class="card wide" aria-label="Standings">
      <h2>Standings</h2>
      <div class="sideways">
        <table>
          <thead>
            <tr>
              <th>#</th>
              <th class="left">Agent</th>
              {rated && <th>Rating</th>}
              {rated && <th>95% interval</th>}
              {scored && <th>Adjusted mean</th>}
              {scored && <th>Mean score</th>}
              <th>Matches</th>
              {lacking && <th>Missing</th>}
              {contested && <th>Won, drawn, lost</th>}
              <th>Refused</th>
              <th>Forfeits</th>
              <th>Time a move</th>
              <th>Cost</th>
            </tr>
          </thead>
          <tbody>
            {standings.map((row) => {
              const played = row.seeds > 0;
              const cost = dollars(row.unknown_price ? null : row.cost_usd);
              return (
                <tr key={row.agent}>
                  <td class="faint">{row.rank ?? "–"}</td>
                  <th class="left" scope="row">
                    <a class="row-link" href={linkTo({ game, agent: row.agent })} dir="auto">
                      {row.agent}
                    </a>
                  </th>
                  {rated && <td class="winner">{played && Math.round(row.rating)}</td>}
                  {rated && (
                    <td>{played && `${Math.round(row.low)} to ${Math.round(row.high)}`}</td>
                  )}
                  {scored && <td>{row.adjusted && figure(row.adjusted.mean)}</td>}
                  {scored && <td>{row.score && figure(row.score.mean)}</td>}
                  <td>{figure(row.matches)}</td>
                  {lacking && <td>{figure(row.missing)}</td>}
                  {contested && (
                    <td>{[row.wins, row.draws, row.losses].map(figure).join(" · ")}</td>
                  )}
                  <td>{figure(row.illegal)}</td>
                  <td>{figure(row.forfeits)}</td>
                  <td>{row.seconds_per_move ? duration(row.seconds_per_move * 1000) : "–"}</td>
                  <td>{row.unmetered ? "unmetered" : cost}</td>
                </tr>
              );
            })}
          </tbody>
        </table>
      </div>
      {notes.map((note) => (
        <p key={note} class="hint">
          {note}
        </p>
      ))}
    </section>
  );
}

export function Standings({ table }: { table: StandingsTable }) {
  const estimates = estimatesOf(table);
  const measure = table.scoring === "value" ? "Adjusted mean" : "Rating";
  const among = table.standings.length > MOST_DRAWN ? ` The first ${MOST_DRAWN} are drawn.` : "";
  const costs = estimates.map(costPerMove);
  return (
    <>
      {estimates.length > 0 && (
        <Chart table={table} kind="ratings" title={measure} hint={`With 95% intervals.${among}`} />
      )}
      {table.head_to_head.length > 0 && (
        <Chart
          table={table}
          kind="headToHead"
          title="Head to head"
          hint={`The row's score against the column. A cell leads to its matches.${among}`}
        />
      )}
      {costs.some((cost) => cost !== null) && (
        <Chart
          table={table}
          kind="ratingByCost"
          title={`${measure} against cost`}
          hint={`Higher and further left is better.${costs.includes(null) ? " Agents of unknown cost are left out." : ""}`}
        />
      )}
      <Figures table={table} />
    </>
  );
}
