// One frame of a match as an SVG that stands alone: the page's own board, beside names and remarks.
import { renderToString } from "preact-render-to-string";
import { drawingOf, titleOf } from "../boards/drawings.ts";
import stillStyle from "../boards/still.css?inline";
import { dotted } from "../format.ts";
import { total } from "../lists.ts";
import { boardPropsOf, captionOf } from "../match/board-props.ts";
import { describeEnd, describeReach, numberOf } from "../match/describe.ts";
import { knownActs, reveals, type Showing, visibleFrom } from "../match/viewpoint.ts";
import { runsOf, wrap } from "./wrap.ts";

export const WIDTH = 960;
export const HEIGHT = 540;

const MARGIN = 16;
const BOARD = HEIGHT - 2 * MARGIN;
const SIDE = { left: HEIGHT + 4, top: 60, width: WIDTH - HEIGHT - 4 - MARGIN };
const LEADING = 1.3;
const CAPTION_SIZE = 15;

/** The page's dark theme. Outside a browser, a renderer knows no CSS variables. */
const COLOURS = {
  page: "#14171c",
  card: "#1e222a",
  well: "#10151f",
  ink: "#e6e8ec",
  faint: "#a0a7b4",
  warn: "#f0b95c",
};

const NOT_IN_XML = /[^\t\n\r\u0020-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

interface LinesProps {
  lines: string[];
  x?: number;
  /** The top of the first line. */
  y: number;
  size: number;
  fill: string;
}

/** Each emoji is a text of its own, since resvg drops a text that has two fonts and a ligature. */
function Lines({ lines, x = 0, y, size, fill }: LinesProps) {
  return lines.flatMap((line, index) =>
    runsOf(line).map(({ text, start, emoji }) => (
      <text
        key={`${index} ${start}`}
        x={x + start * size}
        y={y + size * (1 + index * LEADING)}
        font-family={emoji ? "Noto Emoji" : undefined}
        font-size={size}
        fill={fill}
      >
        {text}
      </text>
    )),
  );
}

/** A game with no picture. Each letter is placed, since the font is not monospaced. */
function textBoard(text: string): string {
  const rows = text.split("\n").flatMap((row) => row.match(/.{1,64}/gu) ?? [""]);
  const columns = Math.max(24, ...rows.map((row) => row.length));
  const letters = rows.map((row, down) =>
    [...row].map((letter, across) =>
      letter === " " ? null : (
        <text key={across} x={5 + across * 10} y={10 + down * 20}>
          {letter}
        </text>
      ),
    ),
  );
  return renderToString(
    <svg
      aria-hidden="true"
      viewBox={`0 0 ${columns * 10} ${rows.length * 20}`}
      font-size="14"
      fill={COLOURS.ink}
    >
      {letters}
    </svg>,
  );
}

/** A game's own picture, made to fill its place. A poster is only ever an image, and runs nothing. */
function fitted(picture: string): string {
  const [tag = "", attributes = ""] = /<svg(\s[^>]*)>/.exec(picture) ?? [];
  const sizes = /\s(width|height)\s*=\s*["']([^"']*)["']/g;
  const given = new Map([...attributes.matchAll(sizes)].map(([, name, size]) => [name, size]));
  const size = ["width", "height"].map((name) => Number.parseFloat(given.get(name) ?? "") || BOARD);
  const viewBox = attributes.includes("viewBox") ? "" : ` viewBox="0 0 ${size.join(" ")}"`;
  const content = picture.slice(picture.indexOf(tag) + tag.length);
  return `<svg${viewBox}${attributes.replace(sizes, "")}>${content}`;
}

function Board(showing: Showing) {
  const drawing = drawingOf(showing.replay.game);
  const { picture, text = "" } = visibleFrom(showing.snapshot, showing.viewpoint);
  const markup = drawing
    ? renderToString(<drawing.Board {...boardPropsOf(showing)} />)
    : picture
      ? fitted(picture)
      : textBoard(text);
  // Hints and speech bubbles are HTML around the drawing.
  const svg = markup
    .slice(markup.indexOf("<svg"), markup.lastIndexOf("</svg>") + "</svg>".length)
    .replace(/="var\(--(\w+)\)"/g, (_, name: keyof typeof COLOURS) => `="${COLOURS[name]}"`);
  return (
    <svg
      class={drawing || !picture ? "board" : undefined}
      font-weight={drawing ? undefined : "normal"}
      x={MARGIN}
      y={MARGIN}
      width={BOARD}
      height={BOARD}
      dangerouslySetInnerHTML={{ __html: svg }}
    />
  );
}

/** Each seat's name, over what it has just said. Remarks share the room that the names leave. */
function Speakers({ replay, roster, snapshot, viewpoint, room }: Showing & { room: number }) {
  const over = snapshot.frame === replay.frames.length - 1;
  const crowded = roster.names.length > 2;
  const [nameSize, size, gap] = crowded ? [15, 14, 5] : [20, 17, 10];
  const nameHeight = nameSize * LEADING + gap;
  const padding = size * 0.4;
  const spare = room - roster.names.length * nameHeight;
  const acts = knownActs(replay, snapshot.frame, viewpoint)
    .filter(({ say }) => say)
    .slice(0, Math.max(0, spare / (size * LEADING + 2 * padding + gap)));
  const most = Math.floor((spare / acts.length - 2 * padding - gap) / (size * LEADING));
  const rows = roster.names.map((name, seat) => {
    const act = acts.find((one) => one.seat === seat);
    const reach = act && describeReach(act, roster.names);
    const said = reach ? `(${reach}) ${act.say}` : (act?.say ?? "");
    const lines = wrap(said, (SIDE.width - 24) / size, most);
    const bubble = lines.length > 0 ? lines.length * size * LEADING + 2 * padding : 0;
    const role = (over || reveals(viewpoint, seat)) && replay.result?.roles?.[seat];
    const height = nameHeight + (bubble && bubble + gap);
    return { label: dotted([name, role]), lines, bubble, height };
  });
  const slack = (room - total(rows.map(({ height }) => height))) / rows.length;
  const fitsEvenly = rows.every(({ height }) => height <= room / rows.length);
  return rows.map(({ label, lines, bubble }, seat) => {
    const above = total(rows.slice(0, seat).map(({ height }) => height + slack));
    const top = SIDE.top + (fitsEvenly ? (seat * room) / rows.length : above);
    const colour = roster.colours[seat];
    const won = over && replay.result?.winners.includes(seat);
    return (
      <g key={seat} transform={`translate(0 ${Math.round(top)})`}>
        <circle cx="8" cy={nameSize * 0.65} r={nameSize * 0.4} fill={colour} />
        <Lines
          lines={wrap(label, (SIDE.width - 24) / nameSize, 1)}
          x={24}
          y={0}
          size={nameSize}
          fill={won ? COLOURS.warn : COLOURS.ink}
        />
        {bubble > 0 && (
          <g transform={`translate(0 ${Math.round(nameHeight)})`}>
            <rect width={SIDE.width} height={bubble} rx="12" fill="#fff" />
            <path d={`M30 1l8-${gap} 8 ${gap}z`} fill="#fff" />
            <Lines lines={lines} x={12} y={padding} size={size} fill={COLOURS.card} />
          </g>
        )}
      </g>
    );
  });
}

function Poster(showing: Showing) {
  const { replay, roster, snapshot } = showing;
  const last = replay.frames.length - 1;
  // A provider's message is private text.
  const stopped = replay.stopped && { cause: replay.stopped.cause };
  const end = snapshot.frame === last && describeEnd({ ...replay, stopped }, roster.names);
  const ems = SIDE.width / CAPTION_SIZE;
  const lines = roster.names.length > 2 ? 5 : 7;
  const ending = wrap(end || "", ems, 3);
  const caption = wrap(captionOf(showing), ems, lines - ending.length);
  const lineHeight = CAPTION_SIZE * LEADING;
  const captionTop = HEIGHT - MARGIN - 10 - lines * lineHeight;
  const move = snapshot.frame > 0 && `move ${numberOf(replay, snapshot.frame)}`;
  const heading = wrap(dotted([titleOf(replay.game), move]), (SIDE.width - 80) / 17, 1);
  const bar = { y: HEIGHT - MARGIN - 4, height: 4, rx: 2 };
  return (
    <svg
      xmlns="http://www.w3.org/2000/svg"
      aria-hidden="true"
      width={WIDTH}
      height={HEIGHT}
      viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
      font-family="Arimo, Liberation Sans, Arial, sans-serif"
      font-weight="bold"
    >
      <style>{stillStyle}</style>
      <rect width={WIDTH} height={HEIGHT} fill={COLOURS.page} />
      <Board {...showing} />
      <g transform={`translate(${SIDE.left})`}>
        <Lines lines={heading} y={MARGIN} size={17} fill={COLOURS.faint} />
        <text x={SIDE.width} y={MARGIN + 17} font-size="17" text-anchor="end" fill={COLOURS.faint}>
          Tiltyard
        </text>
        <Speakers {...showing} room={captionTop - SIDE.top} />
        <Lines lines={caption} y={captionTop} size={CAPTION_SIZE} fill={COLOURS.ink} />
        <Lines
          lines={ending}
          y={captionTop + caption.length * lineHeight}
          size={CAPTION_SIZE}
          fill={COLOURS.warn}
        />
        <rect {...bar} width={SIDE.width} fill={COLOURS.card} />
        <rect {...bar} width={(SIDE.width * snapshot.frame) / (last || 1)} fill={COLOURS.faint} />
      </g>
    </svg>
  );
}

export function posterOf(showing: Showing): string {
  return renderToString(<Poster {...showing} />).replace(NOT_IN_XML, "");
}
