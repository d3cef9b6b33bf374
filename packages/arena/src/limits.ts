/** What one caller may ask of an arena. Each is well above what honest play needs. */
export const LIMITS = {
  /** Of one request, in bytes. */
  body: 64 * 1024,
  /** Of the arrays and objects in one request. */
  nesting: 32,
  /** Requests for each token, or for each address that shows none, in `window` seconds. */
  calls: 20_000,
  window: 10,
  /** Live matches for each token. */
  matches: 32,
  /** Live matches in all. Each holds a file open. */
  allMatches: 5_000,
  /** Open waits for each token. */
  waits: 64,
  /** Open waits for all callers without a token together. */
  publicWaits: 1_024,
  /** Open streams of updates for each token, or for each address that shows none. */
  streams: 64,
  /** Resources that one stream follows. */
  subscriptions: 128,
  /** Seconds without a call after which a caller loses its place in a queue. */
  silence: 90,
  /** Seconds that a caller may keep a person waiting for one move. */
  absence: 600,
  /** Of a seed that a caller chooses, in characters. */
  seed: 200,
} as const;
