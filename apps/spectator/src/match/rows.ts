import type { Replay } from "../data.ts";
import { knownActs, type Viewpoint } from "./viewpoint.ts";

const HEADING_HEIGHT = 26;

/** A line of the list of moves: a heading, a frame, or a numbered pair of frames. */
export interface Row {
  /** Heights are worked out and not measured, so that only the rows in sight need be drawn. */
  top: number;
  height: number;
  heading?: string;
  frames: number[];
}

export interface Rows {
  rows: Row[];
  height: number;
  /** For each frame, its row. */
  rowOf: Row[];
}

export function layOutRows(replay: Replay, viewpoint: Viewpoint): Rows {
  const laid: Rows = { rows: [], height: 0, rowOf: [] };
  function add(height: number, heading?: string): Row {
    const row = { top: laid.height, height, heading, frames: [] };
    laid.rows.push(row);
    laid.height += height;
    return row;
  }
  replay.frames.forEach(({ heading, number }, frame) => {
    if (heading) add(HEADING_HEIGHT, heading);
    const paired = !heading && number && number === `${replay.frames[frame - 1]?.number}..`;
    // Two moves share a line.
    const lines = Math.ceil(knownActs(replay, frame, viewpoint).length / 2) || 1;
    const row = (paired && laid.rows.at(-1)) || add(12 + 20 * lines);
    row.frames.push(frame);
    laid.rowOf.push(row);
  });
  return laid;
}
