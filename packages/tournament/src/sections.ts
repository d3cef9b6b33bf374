import { oneLine } from "@tiltyard/engine";

export interface Column {
  heading: string;
  /** Words rather than figures, and so aligned left. */
  left?: boolean;
  cells: string[];
}

/** A part of a report, in plain words. The terminal, Markdown and MCP each format it their own way. */
export interface Section {
  title?: string;
  columns?: Column[];
  notes?: string[];
}

const MAX_LINE_LENGTH = 2000;

/** Names come from logs, which may be a stranger's. */
export function plainLine(text: string): string {
  return oneLine(text, MAX_LINE_LENGTH);
}

/** The headings and then each row, with every cell passed through `show`. */
export function rowsOf(columns: readonly Column[], show: (text: string) => string): string[][] {
  const rows = (columns[0]?.cells ?? []).map((_, row) => columns.map(({ cells }) => cells[row]));
  const headings = columns.map(({ heading }) => heading);
  return [headings, ...rows].map((cells) => cells.map((cell) => show(cell ?? "")));
}

/** Keeps text from becoming markup, a link, a mention or a formula where GitHub shows it. */
function escapeMarkdown(text: string): string {
  return plainLine(text)
    .replace(/[\\`*_[\]<>|&~$#]|:(?=\/\/)|(?<=www)\./gi, "\\$&")
    .replaceAll("@", "@&#8203;");
}

export function markdownOf(sections: readonly Section[]): string {
  const blocks = sections.flatMap(({ title, columns = [], notes = [] }) => {
    const [headings = [], ...rows] = rowsOf(columns, escapeMarkdown);
    const rule = columns.map(({ left }) => (left ? "---" : "--:"));
    const table = [headings, rule, ...rows].map((cells) => `| ${cells.join(" | ")} |`);
    return [
      title && `### ${escapeMarkdown(title)}`,
      rows.length > 0 && table.join("\n"),
      notes.map((note) => `- ${escapeMarkdown(note)}`).join("\n"),
    ];
  });
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}

/** With no padding, which a model would pay for. */
export function textOf(sections: readonly Section[]): string {
  const blocks = sections.map(({ title = "", columns = [], notes = [] }) => {
    const rows = rowsOf(columns, plainLine).map((cells) => cells.join(" | "));
    const lines = [plainLine(title), ...(rows.length > 1 ? rows : []), ...notes.map(plainLine)];
    return lines.filter(Boolean).join("\n");
  });
  return blocks.filter(Boolean).join("\n\n");
}
