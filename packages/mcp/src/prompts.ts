import type {
  CompleteRequestParams,
  CompleteResult,
  GetPromptRequestParams,
  GetPromptResult,
  Prompt,
} from "@modelcontextprotocol/server";
import { type Access, Refusal } from "@tiltyard/arena";
import { unknownName } from "@tiltyard/engine";
import { findOffer, INSTRUCTIONS, rulesText, strategyText } from "./texts.ts";

const game = { name: "game", description: "A game of this arena", required: true };

export const prompts: Prompt[] = [
  { name: "play", description: "Play a whole match of a game", arguments: [game] },
  {
    name: "strategy",
    description: "One named way to play a game",
    arguments: [
      game,
      { name: "name", description: "One of the game's strategies", required: true },
    ],
  },
];

function promptText(
  access: Access,
  { name, arguments: given = {} }: GetPromptRequestParams,
): string {
  const names = prompts.map((prompt) => prompt.name);
  if (!names.includes(name)) throw new Refusal(unknownName("prompt", name, names));
  const found = findOffer(access, given.game ?? "");
  if (name === "strategy") return strategyText(found.game, given.name ?? "");
  const aim = found.game.scoring === "value" ? "earn as much as you can" : "play to win";
  const task = `Play one match of ${found.game.name} to its end, and ${aim}. Unless you were given an opponent or a seat, join against bot:greedy.`;
  return `${task}\n\n${rulesText(access, found)}\n\n${INSTRUCTIONS}`;
}

export function getPrompt(access: Access, params: GetPromptRequestParams): GetPromptResult {
  return {
    messages: [{ role: "user", content: { type: "text", text: promptText(access, params) } }],
  };
}

function candidates(access: Access, { argument, context }: CompleteRequestParams): string[] {
  const all = access.offers.map(({ game }) => game);
  if (argument.name === "game") return all.map(({ name }) => name);
  if (argument.name === "match") return access.seats().map(({ match }) => match);
  if (argument.name !== "name") return [];
  const chosen = context?.arguments?.game;
  const games = all.filter(({ name }) => chosen === undefined || name === chosen);
  return [...new Set(games.flatMap(({ strategies }) => Object.keys(strategies)))];
}

/** Completes the arguments of prompts and the variables of resource templates. */
export function complete(access: Access, params: CompleteRequestParams): CompleteResult {
  const typed = params.argument.value.toLowerCase();
  const values = candidates(access, params).filter((value) =>
    value.toLowerCase().startsWith(typed),
  );
  return {
    completion: {
      values: values.slice(0, 100),
      total: values.length,
      hasMore: values.length > 100,
    },
  };
}
