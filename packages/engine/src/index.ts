export { at } from "./at.ts";
export { playBots, playOnSeed, randomBot, seatBot } from "./bots.ts";
export { cached } from "./cached.ts";
export { type Chance, deriveSeed, pick, type Random, sample, seededChance } from "./chance.ts";
export { type Check, checkGame } from "./conformance/check-game.ts";
export { type BotComparison, compareBots } from "./conformance/compare-bots.ts";
export { tryGame } from "./conformance/try-game.ts";
export { type AnyGameDefinition, defineGame, type GameDefinition } from "./define-game.ts";
export { digest, sha256 } from "./digest.ts";
export type {
  AnyGame,
  Bot,
  BotRating,
  Colour,
  Game,
  Grade,
  Habit,
  Habits,
  Judge,
  MadeMove,
  Narration,
  Parsed,
  Play,
  Scale,
  Scoring,
  SeatMove,
  Step,
  Talk,
} from "./game.ts";
export { genericWork } from "./generic-bots.ts";
export { GameFault } from "./guard.ts";
export { describeFaults, InputError, named, nearest, oneOf, unknownName } from "./input-error.ts";
export { figuresOf, luckOf } from "./judging.ts";
export { type Level, levelBots, levelNames } from "./levels.ts";
export type { Attempt, Terms } from "./lines.ts";
export {
  type AgentIdentity,
  agentIdentity,
  type CallLine,
  type ForfeitLine,
  type ForfeitReason,
  forfeitReason,
  formatLines,
  type Header,
  type HostLine,
  type Line,
  type MoveLine,
  type OpeningMove,
  type RefusedLine,
  type Result,
  replyText,
  type StoppedLine,
} from "./log.ts";
export { messageOf } from "./message-of.ts";
export { seededOpening } from "./opening.ts";
export {
  checkSeats,
  comparableOptions,
  describeOptions,
  type GameOptions,
  resolveOptions,
  storedOptions,
} from "./options.ts";
export { type Log, LogError, logOf, parseLog } from "./parse-log.ts";
export { oneLine, printable } from "./plain-text.ts";
export { readMove, type SeatView } from "./read-move.ts";
export {
  ATTEMPTS,
  type Recorder,
  Referee,
  startMatch,
} from "./referee.ts";
export { replayLog, type Verification, verifyLog } from "./replay.ts";
export { describeResult, isDeclaredDraw, outcomeScores } from "./result.ts";
export { changedOptions, describeBots } from "./scale.ts";
export { searchBot } from "./search.ts";
export { servedModels, severalModels } from "./served.ts";
export { boardText } from "./shown.ts";
export { botName, isHuman, isOutside, isRemote } from "./spec.ts";
export { playedUnmetered, reservationKey, spending } from "./spending.ts";
export { hears, NOTE_LIMIT, type Remark, reachOf, SAY_LIMIT, sayLimit, talkTerms } from "./talk.ts";
export { VERSION } from "./version.ts";
