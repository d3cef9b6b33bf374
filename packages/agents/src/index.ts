export { moveToolOf, schemaOf, systemPrompt } from "./briefing.ts";
export { CallLimit } from "./call-limit.ts";
export { explain } from "./explain.ts";
export { ProviderFault } from "./fault.ts";
export { jsonObject } from "./json.ts";
export {
  buildHistory,
  nextPrompt,
  type Past,
  playModel,
  type Question,
  retryPrompt,
  submissionOf,
} from "./loop.ts";
export {
  type Adapter,
  type Endpoint,
  type Exchange,
  type ModelSettings,
  type MoveTool,
  type ProviderKind,
  type Reply,
  replySchema,
} from "./model.ts";
export { ModelClient, type Reservation } from "./model-client.ts";
export { listedPricing } from "./price-list.ts";
export { type Pricing, pricingAt, worstCost } from "./prices.ts";
export { layOut } from "./providers/lay-out.ts";
export { loadAdapter, probe } from "./providers/load.ts";
export { MOVE_TOOL, type ReplyMode, readMove } from "./read-move.ts";
export {
  type Chooser,
  connectClient,
  type Observation,
  playSeat,
  SeatClient,
} from "./seat-client.ts";
export { OutOfTime } from "./turn-clock.ts";
