import type { StandingsTable } from "../data.ts";
import { dollars, figure, shortened } from "../format.ts";
import { linkTo } from "../route.ts";
import { costPerMove, type Estimate, estimatesOf } from "./estimates.ts";

const ACCENT = "var(--accent)";
/** About the width of a letter of a label, in pixels. */
const LETTER = 7.2;

const style = { fontSize: "13px", fontFamily: "inherit", overflow: "visible" };

function fitted(name: string, pixels: number): string {
  return shortened(name, Math.floor(pixels / LETTER));
}

function nameMargin(agents: readonly string[], width: number): number {
  return Math.min(width * 0.36, 16 + LETTER * Math.max(...agents.map(({ length }) => length)));
}

function shown({ scoring }: StandingsTable, value: number): string {
  return scoring === "value" ? figure(value) : String(Math.round(value));
}

/** The library names its groups with labels that ARIA does not allow there. */
function described(chart: Element, label: string, role: "img" | "group"): Element {
  for (const part of chart.querySelectorAll("[aria-label]")) part.removeAttribute("aria-label");
  for (const link of chart.querySelectorAll("a")) link.setAttribute("aria-label", link.textContent);
  chart.setAttribute("role", role);
  chart.setAttribute("aria-label", label);
  return chart;
}

function ratings(table: StandingsTable, width: number): Element {
  const rows = estimatesOf(table);
  const agents = rows.map(({ agent }) => agent);
  const margin = nameMargin(agents, width);
  const chart = Plot.plot({
    width,
    height: 40 + rows.length * Math.max(36, Math.min(64, 280 / rows.length)),
    marginLeft: margin,
    style,
    x: { label: null, inset: 18, ticks: width / 110, tickFormat: (value) => shown(table, value) },
    y: {
      label: null,
      domain: agents,
      tickSize: 0,
      tickFormat: (name) => fitted(name, margin - 12),
    },
    marks: [
      Plot.gridX({ ticks: width / 110 }),
      Plot.ruleY(rows, {
        y: "agent",
        x1: "low",
        x2: "high",
        stroke: ACCENT,
        strokeOpacity: 0.35,
        strokeWidth: 10,
      }),
      Plot.dot(rows, { y: "agent", x: "value", r: 6, fill: ACCENT, stroke: "var(--card)" }),
      Plot.text(rows, {
        y: "agent",
        x: "value",
        dy: -15,
        fontWeight: 600,
        text: ({ value }: Estimate) => shown(table, value),
      }),
    ],
  });
  return described(chart, "Each agent's standing with its interval, as in the table", "img");
}

function headToHead(table: StandingsTable, width: number): Element {
  const agents = estimatesOf(table).map(({ agent }) => agent);
  const pairs = table.head_to_head
    .filter(({ agent, opponent }) => agents.includes(agent) && agents.includes(opponent))
    .map((pair) => {
      const { agent, opponent, wins, draws, losses } = pair;
      const share = (wins + draws / 2) / (wins + draws + losses);
      const label = `${agent} against ${opponent}: ${wins} won, ${draws} drawn, ${losses} lost`;
      return { agent, opponent, share, label, link: linkTo({ game: table.game, agent, opponent }) };
    });
  const margin = nameMargin(agents, width) + 22;
  const side = (width - margin) / agents.length;
  const place = (name: string) => String(agents.indexOf(name) + 1);
  const chart = Plot.plot({
    width,
    height:
      30 + agents.length * Math.max(24, Math.min(side, 64, Math.max(36, 280 / agents.length))),
    marginLeft: margin,
    marginTop: 26,
    marginRight: 0,
    marginBottom: 4,
    padding: 0,
    style,
    x: { label: null, axis: "top", domain: agents, tickSize: 0, tickFormat: place },
    y: {
      label: null,
      domain: agents,
      tickSize: 0,
      tickFormat: (name) => `${fitted(name, margin - 34)}\u2002${place(name)}`,
    },
    color: { type: "linear", domain: [0, 0.5, 1], range: ["#f08a68", "#ece8df", "#5aa7ee"] },
    marks: [
      Plot.cell(pairs, {
        x: "opponent",
        y: "agent",
        fill: "share",
        inset: 1.5,
        rx: 5,
        href: "link",
        title: "label",
      }),
      Plot.text(side > 30 ? pairs : [], {
        x: "opponent",
        y: "agent",
        fill: "#1d2430",
        fontWeight: 600,
        pointerEvents: "none",
        text: ({ share }) => `${Math.round(share * 100)}${side > 44 ? "%" : ""}`,
      }),
    ],
  });
  return described(chart, "Results between each two agents", "group");
}

/** Moves a label down until it clears those above it that are near on the axis of cost. */
function labelHeights(rows: (Estimate & { cost: number | null })[], dearest: number): number[] {
  const line =
    (Math.max(...rows.map(({ high }) => high)) - Math.min(...rows.map(({ low }) => low))) / 16;
  const placed: { x: number; y: number }[] = [];
  for (const { cost, value } of rows) {
    const x = Math.sqrt((cost ?? 0) / (dearest || 1));
    const near = placed.filter((label) => Math.abs(label.x - x) < 0.3);
    placed.push({ x, y: Math.min(value, ...near.map(({ y }) => y - line)) });
  }
  return placed.map(({ y }) => y);
}

function ratingByCost(table: StandingsTable, width: number): Element {
  const rows = estimatesOf(table)
    .map((row) => ({ ...row, cost: costPerMove(row) }))
    .filter(({ cost }) => cost !== null);
  const dearest = Math.max(...rows.map(({ cost }) => cost ?? 0));
  const chart = Plot.plot({
    width,
    height: 320,
    marginLeft: 48,
    marginBottom: 42,
    marginRight: Math.min(150, width * 0.3),
    style,
    // A square root keeps free agents on the axis and cheap ones apart.
    x: {
      type: "sqrt",
      domain: [0, dearest || 0.01],
      inset: 12,
      label: "Cost of a move",
      labelAnchor: "center",
      labelArrow: false,
      ticks: dearest > 0 ? [0, dearest / 9, (4 * dearest) / 9, dearest] : [0],
      tickFormat: (usd) => (usd === 0 ? "free" : dollars(usd)),
    },
    y: { label: null, inset: 10, ticks: 5, tickFormat: (value) => shown(table, value) },
    marks: [
      Plot.gridY({ ticks: 5 }),
      Plot.ruleX(rows, {
        x: "cost",
        y1: "low",
        y2: "high",
        stroke: ACCENT,
        strokeOpacity: 0.35,
        strokeWidth: 4,
      }),
      Plot.dot(rows, { x: "cost", y: "value", r: 6, fill: ACCENT, stroke: "var(--card)" }),
      Plot.text(rows, {
        x: "cost",
        y: labelHeights(rows, dearest),
        dx: 11,
        textAnchor: "start",
        text: ({ agent }: Estimate) => fitted(agent, Math.min(150, width * 0.3)),
      }),
    ],
  });
  return described(chart, "Each agent's standing against its cost, as in the table", "img");
}

export const CHARTS = { ratings, headToHead, ratingByCost };
