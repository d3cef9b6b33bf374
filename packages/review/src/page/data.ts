// All that the host tells the page. The page runs no game: it draws what it is handed here.
import type {
  ForfeitReason,
  Grade,
  Remark,
  Result,
  Scoring,
  StoppedLine,
  Verification,
} from "@tiltyard/engine";
import type { Home } from "./home-data.ts";

export type * from "./home-data.ts";

/** Whose view is meant: a seat's or, with null, a spectator's. */
export type Reader = number | null;

/** One model call, or one refused move. Its `words` are private, and are what redaction drops. */
export type Attempt =
  | { type: "refused"; cause?: string; words?: { move: string; reason: string } }
  | {
      type: "call";
      input: number;
      output: number;
      usd: number | null;
      ms: number;
      words?: {
        system?: string;
        prompt: string;
        /** Its text and its tool calls. */
        text: string;
        thinking?: string;
        move?: string;
        say?: string;
      };
    };

/** What one seat did in one turn. `to` and `hearers` are set if not all heard `say`. */
export interface Act extends Pick<Remark, "to" | "hearers"> {
  seat: number;
  turn?: number;
  /** Absent after a forfeit, and while the move is a secret. */
  move?: string;
  /** Only its own seat saw the move. */
  secret?: true;
  say?: string;
  /** The agent's private reasoning, which redaction drops. */
  note?: string;
  opening?: true;
  ms?: number;
  attempts: Attempt[];
  forfeit?: { reason: ForfeitReason; detail?: string };
  grade?: Grade;
  /** What the loss of `grade` is counted in. */
  lossUnit?: string;
}

/** One change of state. Frame 0 is the set-up. */
export interface Frame {
  acts: Act[];
  toAct: number[];
  /** The part of the match that begins with this move, such as a street of a hand. */
  heading?: string;
  /** The move's number, in a game that does not count frames. */
  number?: string;
  /** Each seat's expected score, by the game's judge. */
  lead?: number[];
}

/** How a frame looks. Its lists follow the order of the replay's `readers`. */
export interface Scene {
  views: unknown[];
  texts: string[];
  /** SVG documents, from a game that draws its own board. */
  pictures?: string[];
  /** What the step showed each reader, from a game that draws its board and has secrets. */
  captions?: string[];
  /** For each seat that is to act, the board and legal moves that it was offered. */
  shown?: Record<number, string>;
}

/** Scenes in gzipped, base64 packs of `size`, so that the page unpacks only where it looks. */
export interface PackedScenes {
  size: number;
  packs: string[];
}

export interface Replay {
  id: string;
  game: string;
  scoring: Scoring;
  hidden: boolean;
  /** Whether its scenes have pictures. */
  drawn?: true;
  /** In a game with its own rules of talk. */
  talk?: { limit: number; whispers: boolean };
  rules: string;
  glossary?: Record<string, string>;
  /** `label` is the short name. */
  agents: { name: string; label: string; colour: string; spec?: string }[];
  readers: Reader[];
  /** A live update holds only the frames and scenes from this one on. */
  from: number;
  frames: Frame[];
  scenes: Scene[] | PackedScenes;
  status: "live" | "finished" | "unfinished";
  result?: Result;
  /** Why it is unfinished, if its log says. The message is private text. */
  stopped?: { cause: StoppedLine["cause"]; message?: string };
  /** For a person's seat: the turn that is open, with what its game's controls need. */
  turn?: { number: number; legal: readonly string[]; guide?: unknown };
  /** Present once the whole log may be shown. */
  record?: {
    seed: string;
    started?: string;
    verification: Verification;
    /** Says which private text is included. */
    privacy: string;
    /** Turns that never took effect. */
    unresolved: Act[];
    /** What the grades measure. */
    graded?: string;
  };
}

/** What a page is told as it opens. */
export type Boot =
  /** Everything is in the file: the replays of `matches` and, for a run, the front page. */
  | { mode: "file"; home?: Home; matches: string[] }
  /** It asks the server that it came from. */
  | { mode: "served" }
  /** It asks a chat host, through MCP tools. */
  | { mode: "app" };

/** Red, green, blue and alpha, row by row. */
export type Pixels = Uint8Array | Uint8ClampedArray;

/** The part of the page's code that the command line runs, to draw a GIF. */
export interface Animator {
  /** Why a match is too long to draw, if it is. */
  refusalOf(replay: Replay): string | undefined;
  gifOf(replay: Replay, rasterise: (svg: string) => Pixels | Promise<Pixels>): Promise<Uint8Array>;
}

/** What `show_arena` adds to its result for the App alone. */
export interface AppMeta {
  "tiltyard/replay"?: Replay;
}
