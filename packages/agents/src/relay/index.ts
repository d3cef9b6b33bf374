export { jsonObject } from "../json.ts";
export { type ProgramRequest, type ReplySink, relayFree, safeText } from "./exchange.ts";
export { type Relayed, relayCall } from "./relay-call.ts";
export {
  choicesOf,
  outputLimit,
  type StoredContext,
  unmeteredFeature,
  type WireFormat,
  withOutputLimit,
  worstCostOf,
} from "./request.ts";
export { requestDigest, unpackReply } from "./stored-reply.ts";
