export {
  type Access,
  type Joined,
  type JoinRequest,
  NONE_LEFT,
  type Offer,
  offerOf,
  type StandingsReply,
  seatAccess,
} from "./access.ts";
export { LIMITS } from "./limits.ts";
export { LiveMatch } from "./live-match.ts";
export { callerSpec, Lobby, type Matchmaker, NO_TOKEN } from "./lobby.ts";
export { MatchSeat } from "./match-seat.ts";
export { publicLines } from "./public-lines.ts";
export { publicName, seatNames } from "./public-name.ts";
export { type Observation, Refusal, type Seat } from "./seat.ts";
export { Ticket } from "./ticket.ts";
export { waitUntil } from "./waiting.ts";
