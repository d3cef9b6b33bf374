// Pieces of a drawn board. They take only a game's own words and numbers, never an agent's text.
import { at } from "@tiltyard/engine";

/** The page is handed these too, so that a board matches the cards beside it. */
const SEAT_COLOURS = [
  "#e8553d",
  "#2f86d6",
  "#e0a400",
  "#9a62d6",
  "#2ba46c",
  "#d9539b",
  "#17a2b0",
  "#8a7a5c",
];

export function seatColour(seat: number): string {
  return at(SEAT_COLOURS, seat % SEAT_COLOURS.length);
}

type Attributes = Record<string, string | number>;

export function tag(name: string, attributes: Attributes, ...children: string[]): string {
  const written = Object.entries(attributes).map(
    ([key, value]) => ` ${key}="${typeof value === "number" ? +value.toFixed(2) : value}"`,
  );
  return `<${name}${written.join("")}>${children.join("")}</${name}>`;
}

/** Centred text. */
export function label(
  x: number,
  y: number,
  size: number,
  fill: string,
  words: string | number,
  more: Attributes = {},
): string {
  return tag("text", { x, y, "font-size": size, fill, ...more }, String(words));
}

export function picture(
  width: number,
  height: number,
  background: string,
  parts: string[],
): string {
  const root = {
    xmlns: "http://www.w3.org/2000/svg",
    viewBox: `0 0 ${width} ${height}`,
    "font-family": "system-ui, sans-serif",
    "font-weight": 600,
    "text-anchor": "middle",
  };
  return tag("svg", root, tag("rect", { width, height, rx: 14, fill: background }), ...parts);
}
