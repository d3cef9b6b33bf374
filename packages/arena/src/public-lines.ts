import { botName, type Line } from "@tiltyard/engine";
import { publicName } from "./public-name.ts";

/** A log as others may read it: no prompts, replies, notes or settings, and it still verifies. */
export function publicLines(lines: readonly Line[]): Line[] {
  return lines.flatMap((line): Line[] => {
    if (line.type === "match") {
      const agents = line.agents.map((agent) => ({
        name: publicName(agent),
        spec: botName(agent) ? agent.spec : agent.spec.replace(/:.*/s, ":"),
      }));
      return [{ ...line, agents, budget: undefined }];
    }
    if (line.type === "refused") return [{ ...line, move: "", to: undefined, reason: "Refused." }];
    if (line.type === "forfeit") return [{ ...line, detail: undefined }];
    if (line.type === "move") return [{ ...line, note: undefined }];
    return line.type === "result" ? [line] : [];
  });
}
