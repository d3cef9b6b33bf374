import type { Client, Tool } from "@modelcontextprotocol/client";
import type { Conversation, ModelSettings, MoveTool } from "./model.ts";
import { MOVE_TOOL, type ReplyMode } from "./read-move.ts";
import type { Observation } from "./seat-client.ts";

/** What a model is told before any board. It is the same all match, so providers can cache it. */
export interface Briefing {
  system: string;
  tool: MoveTool;
  sayLimit: number;
}

// It must never ask for the model's reasoning: Claude refuses that as an attempt to extract it.
function taskOf({ reply, constrain }: ReplyMode, whispers = false): string {
  const goal = "Play this game for your best score. On each turn,";
  if (reply === "tool") return `${goal} call ${MOVE_TOOL} once.`;
  const whisper = whispers ? ' To whisper it to one seat alone, also add the line "To: SEAT".' : "";
  const to = whispers ? ', "to": "SEAT, or empty for all"' : "";
  const json = constrain
    ? ` If you must reply in JSON, write {"move": "MOVE", "say": "TEXT"${to}}.`
    : "";
  return `${goal} end your reply with the line "Move: MOVE", where MOVE is one legal move. To speak to the other seats, add the line "Say: TEXT".${whisper}${json}`;
}

interface PromptSettings extends ReplyMode {
  /** The text of a strategy. */
  strategy?: string;
  system?: string;
  whispers?: boolean;
}

/** With no settings, this is what a model is told by default. */
export function systemPrompt(
  rules: string,
  settings: PromptSettings = { reply: "tool", constrain: false },
): string {
  const { strategy, system } = settings;
  const task = taskOf(settings, settings.whispers);
  const parts = [task, rules, strategy && `Your strategy:\n${strategy}`, system];
  return parts.filter(Boolean).join("\n\n");
}

export async function readResource(client: Client, uri: string): Promise<string> {
  const { contents } = await client.request({ method: "resources/read", params: { uri } });
  return contents.map((part) => ("text" in part ? part.text : "")).join("");
}

async function readStrategy(client: Client, game: string, name: string): Promise<string> {
  const { messages } = await client.getPrompt({ name: "strategy", arguments: { game, name } });
  return messages.map(({ content }) => (content.type === "text" ? content.text : "")).join("\n");
}

/** The arena's own tool, less the arguments that the loop fills in. */
function listedTool(tools: readonly Tool[]): MoveTool {
  const listed = tools.find(({ name }) => name === MOVE_TOOL);
  if (!listed) throw new Error(`The arena offers no ${MOVE_TOOL} tool.`);
  const { move, say, to } = Object(listed.inputSchema.properties);
  return {
    name: listed.name,
    description: listed.description ?? "",
    parameters: { type: "object", properties: { move, say, to }, required: ["move"] },
  };
}

/** A version of the arena has one set of tools, and listing them costs as much as several moves. */
const knownTools = new Map<string, Tool[]>();

async function readTools(client: Client): Promise<Tool[]> {
  const arena = JSON.stringify(client.getServerVersion());
  const tools = knownTools.get(arena) ?? (await client.listTools()).tools;
  knownTools.set(arena, tools);
  return tools;
}

const sayLimitOf = (talk: Observation["talk"]): number => talk?.limit ?? 200;

/** The tool as one game allows it: with that game's length of remark, and `to` only for whispers. */
export function moveToolOf(tools: readonly Tool[], talk: Observation["talk"]): MoveTool {
  const tool = listedTool(tools);
  const { to, ...properties } = tool.parameters.properties;
  const description = `A remark to the other seats, up to ${sayLimitOf(talk)} characters`;
  properties.say = { ...properties.say, description };
  if (talk?.whispers && to) properties.to = to;
  return { ...tool, parameters: { ...tool.parameters, properties } };
}

export async function readBriefing(
  client: Client,
  { game, talk }: Observation,
  settings: ModelSettings,
): Promise<Briefing> {
  const { strategy: name, strategy_text } = settings;
  const rules = await readResource(client, `tiltyard://games/${game}/rules`);
  const strategy = strategy_text ?? (name && (await readStrategy(client, game, name)));
  const system = systemPrompt(rules, { ...settings, strategy, whispers: talk?.whispers });
  return { system, tool: moveToolOf(await readTools(client), talk), sayLimit: sayLimitOf(talk) };
}

/** The tool with no move but the legal ones. */
function constrained(tool: MoveTool, legal: readonly string[]): MoveTool {
  const { properties } = tool.parameters;
  const move = { ...properties.move, enum: legal };
  return { ...tool, parameters: { ...tool.parameters, properties: { ...properties, move } } };
}

/** What a request holds of the move's schema: a tool, the format of the reply, or nothing. */
export function schemaOf(
  tool: MoveTool,
  legal: readonly string[],
  { reply, constrain }: ReplyMode,
): Pick<Conversation, "tool" | "format"> {
  if (reply === "tool") return { tool: constrain ? constrained(tool, legal) : tool };
  return constrain ? { format: constrained(tool, legal).parameters } : {};
}
