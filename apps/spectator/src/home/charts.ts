import type { Entrant, Leaderboard, Merit, Outcome } from "../data.ts";
import { dollars, figure } from "../format.ts";
import { linkTo } from "../route.ts";
import { frontier, placeLabels, SIDES } from "./value.ts";

const ACCENT = "var(--accent)";
const GOOD = "var(--good)";
/** About the width of a letter of a label, in pixels. */
const LETTER = 6.8;
/** The narrowest cell that holds "100". A matrix of more agents than fit scrolls sideways. */
const CELL = 22;
/** A chart of cost whose labels do not fit is drawn at least this wide, and scrolls sideways. */
const ROOMY = 720;
/** A larger matrix is slow to draw. */
export const MOST_IN_MATRIX = 60;

const style = { fontSize: "13px", fontFamily: "inherit", maxWidth: "none" };

function widthOf(labels: readonly string[]): number {
  return LETTER * Math.max(0, ...labels.map(({ length }) => length));
}

/** Breaks a label into lines that fit, after a word where it can. */
function wrapped(label: string, pixels: number): string[] {
  const most = Math.floor(pixels / LETTER);
  return label.match(new RegExp(`.{1,${most}}$|.{1,${most - 1}}[^\\w.]|.{1,${most}}`, "gu")) ?? [];
}

function rated({ entrants }: Leaderboard): (Entrant & Merit)[] {
  return entrants.flatMap((row) => (row.merit ? { ...row, ...row.merit } : []));
}

/** The agents that have both a rating and a known cost. */
export function priced(board: Leaderboard): (Entrant & Merit & { cost: number })[] {
  return rated(board).flatMap(({ cost, ...row }) => (cost === undefined ? [] : { ...row, cost }));
}

function shown({ measure }: Leaderboard, value: number): string {
  return measure === "Rating" ? String(Math.round(value)) : figure(value);
}

/** The library names its groups with labels that ARIA does not allow there. */
function described(chart: Element, label: string, role: "img" | "group"): Element {
  for (const part of chart.querySelectorAll("[aria-label]")) part.removeAttribute("aria-label");
  for (const link of chart.querySelectorAll("a")) link.setAttribute("aria-label", link.textContent);
  chart.setAttribute("role", role);
  chart.setAttribute("aria-label", label);
  return chart;
}

/** A row for each estimate, with its interval. */
function intervals(
  rows: (Merit & { label: string })[],
  axis: { width: number; label: string; format(value: number): string },
  marks: NonNullable<Parameters<typeof Plot.plot>[0]>["marks"] = [],
): Element {
  const { width, label, format } = axis;
  const labels = rows.map((row) => row.label);
  const bar = { stroke: ACCENT, strokeOpacity: 0.35, strokeWidth: 10 };
  const chart = Plot.plot({
    width,
    height: 70 + rows.length * 40,
    marginLeft: 16 + widthOf(labels),
    marginBottom: 42,
    style,
    x: {
      label,
      labelAnchor: "center",
      labelArrow: false,
      inset: 24,
      ticks: width / 110,
      tickFormat: format,
    },
    y: { label: null, domain: labels, tickSize: 0 },
    marks: [
      Plot.gridX({ ticks: width / 110 }),
      Plot.ruleY(rows, { y: "label", x1: "low", x2: "high", ...bar }),
      ...marks,
      Plot.dot(rows, { y: "label", x: "value", r: 6, fill: ACCENT, stroke: "var(--card)" }),
      Plot.text(rows, { y: "label", x: "value", dy: -14, text: ({ value }) => format(value) }),
    ],
  });
  return described(chart, `${label}, as in the table`, "img");
}

export function ratings(board: Leaderboard, width: number): Element {
  const label = `${board.measure}, with 95% intervals`;
  return intervals(rated(board), { width, label, format: (value) => shown(board, value) });
}

export function differences(games: NonNullable<Outcome["differences"]>, width: number): Element {
  const rows = games.map((row) => ({ ...row, label: row.game }));
  const margin = { y: "label", x: "bound", fill: "var(--bad)" };
  return intervals(rows, { width, label: "Candidate less baseline", format: figure }, [
    Plot.ruleX([0]),
    Plot.dot(rows, { ...margin, symbol: "diamond", r: 5 }),
    Plot.text(rows, { ...margin, dy: 16, text: () => "margin" }),
  ]);
}

export function headToHead(board: Leaderboard, width: number): Element {
  const rows = board.entrants.slice(0, MOST_IN_MATRIX);
  const labels = new Map(rows.map(({ agent, label }) => [agent, label]));
  const pairs = board.head_to_head
    .filter(({ agent, opponent }) => labels.has(agent) && labels.has(opponent))
    .map(({ agent, opponent, wins, draws, losses }) => {
      const [y, x] = [labels.get(agent), labels.get(opponent)];
      return {
        x,
        y,
        share: (wins + draws / 2) / (wins + draws + losses),
        record: `${wins}-${draws}-${losses}`,
        title: `${y} against ${x}: ${wins} won, ${draws} drawn, ${losses} lost`,
        link: linkTo({ game: board.game, agent, opponent }),
      };
    });
  const domain = [...labels.values()];
  const longest = widthOf(domain);
  const marginLeft = Math.min(longest, width * 0.45) + 12;
  const side = Math.max(CELL, Math.floor((width - marginLeft) / rows.length));
  const lines = (pixels: number) => Math.max(...domain.map((one) => wrapped(one, pixels).length));
  const upright = side < 70 || lines(side) > 4;
  const marginTop = 12 + (upright ? longest : 13 * lines(side));
  const rowHeight = Math.max(Math.min(side, 40), 4 + 13 * lines(marginLeft - 11));
  const cell = { x: "x", y: "y" };
  function text({ share, record }: (typeof pairs)[number]): string {
    const points = Math.round(share * 100);
    return side > 110 ? `${points}% (${record})` : `${points}${side > 44 ? "%" : ""}`;
  }
  const chart = Plot.plot({
    width: marginLeft + side * rows.length,
    height: marginTop + rows.length * rowHeight,
    marginLeft,
    marginTop,
    marginRight: 0,
    marginBottom: 0,
    padding: 0,
    style,
    x: {
      label: null,
      axis: "top",
      domain,
      tickSize: 0,
      tickRotate: upright ? -90 : 0,
      tickFormat: (label) => (upright ? label : wrapped(label, side).join("\n")),
    },
    y: {
      label: null,
      domain,
      tickSize: 0,
      tickFormat: (label) => wrapped(label, marginLeft - 11).join("\n"),
    },
    color: { type: "linear", domain: [0, 0.5, 1], range: ["#f08a68", "#ece8df", "#5aa7ee"] },
    marks: [
      Plot.cell(pairs, { ...cell, fill: "share", inset: 1, rx: 4, href: "link", title: "title" }),
      Plot.text(pairs, {
        ...cell,
        text,
        fill: "#1d2430",
        fontSize: side > 30 ? 13 : 11,
        pointerEvents: "none",
      }),
    ],
  });
  return described(chart, "Results between each two agents", "group");
}

export function ratingByCost(board: Leaderboard, width: number): Element {
  const all = priced(board);
  const best = frontier(all.filter(({ comparable }) => comparable));
  const rows = [...best, ...all.filter((row) => !best.includes(row))];
  const dearest = Math.max(...rows.map(({ cost }) => cost));
  const point = { x: "cost", y: "value" };
  const colour = (row: (typeof rows)[number]) => (best.includes(row) ? GOOD : ACCENT);
  const title = ({ label, value, cost }: (typeof rows)[number]) =>
    `${label}: ${shown(board, value)}, at ${dollars(cost)} a move`;
  const marginLeft = 48;
  const plot = (sides: number[]) =>
    Plot.plot({
      width,
      height: Math.min(640, 320 + 12 * rows.length),
      marginLeft,
      marginBottom: 42,
      style,
      // A square root keeps free agents on the axis and cheap ones apart.
      x: {
        type: "sqrt",
        domain: [0, dearest],
        inset: 16,
        label: "Cost of a move",
        labelAnchor: "center",
        labelArrow: false,
        ticks: [0, dearest / 9, (4 * dearest) / 9, dearest],
        tickFormat: (usd) => (usd === 0 ? "free" : dollars(usd)),
      },
      y: {
        label: board.measure,
        labelArrow: false,
        domain: [
          Math.min(...rows.map(({ low }) => low)),
          Math.max(...rows.map(({ high }) => high)),
        ],
        inset: 16,
        ticks: 5,
        tickFormat: (value) => shown(board, value),
      },
      marks: [
        Plot.gridY({ ticks: 5 }),
        Plot.ruleX(rows, {
          x: "cost",
          y1: "low",
          y2: "high",
          stroke: ACCENT,
          strokeOpacity: 0.2,
          strokeWidth: 3,
        }),
        Plot.line([...best, ...best.slice(-1).map((row) => ({ ...row, cost: dearest }))], {
          ...point,
          curve: "step-after",
          stroke: GOOD,
          strokeDasharray: "5 4",
        }),
        Plot.dot(rows, { ...point, r: 6, fill: colour, stroke: "var(--card)", title }),
        SIDES.map((side, index) =>
          Plot.text(
            rows.filter((_, row) => sides[row] === index),
            { ...point, ...side, text: "label", fill: "currentColor", stroke: "var(--card)" },
          ),
        ),
      ],
    });
  // Labels are placed in pixels, which a first drawing gives.
  const bare = plot([]);
  const [x, y] = [bare.scale("x"), bare.scale("y")];
  const dots = rows.map(({ cost, value, label }) => ({
    x: x?.apply(cost),
    y: y?.apply(value),
    width: widthOf([label]),
  }));
  const sides = placeLabels(dots, marginLeft, width);
  if (sides.includes(-1) && width < ROOMY) return ratingByCost(board, ROOMY);
  const chart = plot(sides);
  return described(chart, "Each agent's standing against its cost, as in the table", "img");
}
