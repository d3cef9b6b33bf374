import type { CallToolResult, Client, Transport } from "@modelcontextprotocol/client";
import { z } from "zod";

const observationSchema = z.looseObject({
  match: z.string(),
  game: z.string(),
  /** Null until a scheduled match starts. */
  seat: z.number().nullable(),
  status: z.enum(["your_turn", "waiting", "finished"]),
  turn: z.number(),
  board: z.string(),
  legal_moves: z.array(z.string()),
  /** In a game with its own rules of talk: how long `say` may be, and whether it takes `to`. */
  talk: z.object({ limit: z.number(), whispers: z.boolean() }).optional(),
  /** The view as data, when `format: "json"` was asked for. */
  state: z.unknown().optional(),
  result: z
    .looseObject({
      scores: z.array(z.number()),
      winner: z.number().nullable(),
      winners: z.array(z.number()).optional(),
      reason: z.string(),
    })
    .optional(),
});

/** What the arena's tools say of a seat. */
export type Observation = z.infer<typeof observationSchema>;

export interface Submission {
  move: string;
  say?: string;
  /** In a game with whispers, the seat that alone hears `say`. */
  to?: number | string;
  /** Private reasoning, which only the log and its replay show. */
  note?: string;
  /** For an empty move: why the reply held none. */
  cause?: string;
}

/** `auto` connects in the newest protocol version that the server speaks. */
export async function connectClient(
  transport: Transport,
  mode: "auto" | "legacy" = "auto",
): Promise<Client> {
  const info = { name: "tiltyard-agent", version: "1" };
  // Loaded here, so that a command that only needs this package's prices starts without it.
  const { Client } = await import("@modelcontextprotocol/client");
  const client = new Client(info, { versionNegotiation: { mode } });
  await client.connect(transport);
  return client;
}

function textOf(result: CallToolResult): string {
  return result.content.map((block) => (block.type === "text" ? block.text : "")).join("");
}

/** One seat's side of the arena's tools. */
export class SeatClient {
  private match?: string;

  constructor(
    readonly client: Client,
    private readonly format: "text" | "json",
    private readonly signal?: AbortSignal,
  ) {}

  async join(request: { game: string; opponent?: string; seed?: string }): Promise<Observation> {
    return this.read(await this.call("join_match", request));
  }

  /** Returns once the seat is to act or the match is over. `latest` saves a call if it says so. */
  async nextTurn(latest?: Observation): Promise<Observation> {
    let observation = latest;
    while (!observation || observation.status === "waiting") {
      observation = this.read(await this.call("wait_for_turn", { match: this.match }));
    }
    return observation;
  }

  async move(
    { match, turn }: Observation,
    { move, say, to, note, cause }: Submission,
  ): Promise<Observation | { refusal: string }> {
    const meta = cause ? { "tiltyard/cause": cause } : undefined;
    const result = await this.call("make_move", { match, turn, move, say, to, note }, meta);
    return result.isError ? { refusal: textOf(result) } : this.read(result);
  }

  async rules(game: string): Promise<string> {
    const result = await this.call("get_rules", { game });
    if (result.isError) throw new Error(textOf(result));
    return textOf(result);
  }

  async resign(): Promise<Observation> {
    return this.read(await this.call("resign", { match: this.match }));
  }

  private call(
    name: string,
    input: object,
    _meta?: Record<string, string>,
  ): Promise<CallToolResult> {
    const params = { name, arguments: { ...input, format: this.format }, ...(_meta && { _meta }) };
    return this.client.request({ method: "tools/call", params }, { signal: this.signal });
  }

  private read(result: CallToolResult): Observation {
    if (result.isError) throw new Error(textOf(result));
    const observation = observationSchema.parse(result.structuredContent);
    this.match = observation.match;
    return observation;
  }
}

/** Picks a move. After a refusal it is asked again, with the reason. Null resigns. */
export type Chooser = (
  observation: Observation,
  refusal?: string,
) => string | Submission | null | Promise<string | Submission | null>;

/** Plays a seat to the end of its match, and returns the last observation. */
export async function playSeat(
  seat: SeatClient,
  choose: Chooser,
  first?: Observation,
): Promise<Observation> {
  let observation = await seat.nextTurn(first);
  let refusal: string | undefined;
  while (observation.status !== "finished") {
    const choice = await choose(observation, refusal);
    const reply =
      choice === null
        ? await seat.resign()
        : await seat.move(observation, typeof choice === "string" ? { move: choice } : choice);
    const refused = !("status" in reply);
    const { turn } = observation;
    observation = await seat.nextTurn(refused ? undefined : reply);
    refusal = refused && observation.turn === turn ? reply.refusal : undefined;
  }
  return observation;
}
