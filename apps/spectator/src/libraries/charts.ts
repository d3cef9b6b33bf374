import { cell, dot, gridX, gridY, line, plot, ruleX, ruleY, text } from "@observablehq/plot";

const used = { cell, dot, gridX, gridY, line, plot, ruleX, ruleY, text };

declare global {
  /** The chart library. Only a page that can show standings has it. */
  var Plot: typeof used;
}

globalThis.Plot = used;
