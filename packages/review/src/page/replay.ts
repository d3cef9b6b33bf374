import { gzipSync } from "node:zlib";
import { seatNames } from "@tiltyard/arena";
import {
  type AnyGame,
  at,
  type Log,
  LogError,
  type Referee,
  replayLog,
  talkTerms,
  type Verification,
} from "@tiltyard/engine";
import { seatColour } from "@tiltyard/games";
import type { MatchGrades } from "@tiltyard/store";
import { shortNames } from "@tiltyard/tournament";
import { LOSS_UNITS, roundedGrade } from "../grading/loss.ts";
import type { Act, Frame, PackedScenes, Reader, Replay, Scene } from "./data.ts";
import { describeRedaction, redactedAct } from "./redaction.ts";
import { Timeline } from "./timeline.ts";

const PACK_SIZE = 16;

function labelled(names: string[], labels: ReadonlyMap<string, string> = shortNames(names)) {
  return names.map((name, seat) => ({
    name,
    label: labels.get(name) ?? name,
    colour: seatColour(seat),
  }));
}

/** What any reader may know of a match at any time. */
export function headingOf(referee: Referee) {
  const { game, header } = referee;
  return {
    id: header.id,
    game: game.name,
    scoring: game.scoring,
    hidden: game.hidden,
    talk: talkTerms(game),
    ...(game.draw && { drawn: true as const }),
    rules: game.rules(header.options, header.agents.length),
    glossary: game.glossary,
    agents: labelled(seatNames(referee)),
  };
}

/** `before` is the state that the step started from, unless this is the set-up. */
export function sceneOf(
  game: AnyGame,
  state: unknown,
  readers: readonly Reader[],
  before?: unknown,
): Scene {
  const views = readers.map((reader) => game.view(state, reader));
  const scene: Scene = { views, texts: views.map((view) => game.text(view)) };
  if (!game.draw) return scene;
  scene.pictures = views.map((view) => game.draw?.(view) ?? "");
  if (!game.hidden || before === undefined) return scene;
  scene.captions = readers.map((reader, index) => {
    const told = game.narrate?.(game.view(before, reader), views[index]) ?? [];
    return told.flatMap(({ text, heading }) => (heading ? [] : [text])).join(" ");
  });
  return scene;
}

/** Packs scenes as they come, so that a long match is never held unpacked. */
class Packer {
  private readonly packs: string[] = [];
  private scenes: Scene[] = [];

  add(scene: Scene): void {
    if (this.scenes.push(scene) === PACK_SIZE) this.flush();
  }

  finish(): PackedScenes {
    if (this.scenes.length > 0) this.flush();
    return { size: PACK_SIZE, packs: this.packs };
  }

  private flush(): void {
    this.packs.push(gzipSync(JSON.stringify(this.scenes)).toString("base64"));
    this.scenes = [];
  }
}

function offered(referee: Referee): Scene["shown"] {
  return Object.fromEntries(referee.toMove.map((seat) => [seat, referee.prompt(seat)]));
}

interface Showing {
  redact: boolean;
  grades?: MatchGrades;
  /** The short names of a whole run, so that a replay agrees with its leaderboard. */
  labels?: ReadonlyMap<string, string>;
}

/**
 * Plays a log again into all that the page can show of it. A log that does not verify is shown up
 * to its last valid line.
 */
export function replayOf(game: AnyGame, log: Log, { redact, grades, labels }: Showing): Replay {
  const { agents, seed, started } = log.header;
  const readers = [null, ...agents.keys()];
  const graded = new Map(grades?.moves.map((one) => [`${one.seat} ${one.turn} ${one.move}`, one]));
  function gradeOf({ seat, turn, move = "" }: Act): Pick<Act, "grade" | "lossUnit"> {
    const grade = graded.get(`${seat} ${turn} ${move}`)?.grade;
    return grade ? { grade: roundedGrade(grade, move), lossUnit: LOSS_UNITS[game.scoring] } : {};
  }
  const told = (acts: Act[]) =>
    acts.map((act) => ({
      ...(redact ? redactedAct(act) : act),
      ...gradeOf(act),
    }));
  const frames: Frame[] = [];
  const packer = new Packer();
  let match: { referee: Referee; timeline: Timeline } | undefined;
  let result: Replay["result"];
  let moves = 0;
  let verification: Verification;
  try {
    replayLog(game, log, (line, referee) => {
      match ??= { referee, timeline: new Timeline(referee) };
      match.timeline.note(line);
      if (line.type === "move") moves++;
      if (line.type === "result") result = referee.result ?? undefined;
      // A third refusal takes effect at once, a line before the forfeit that it brings.
      if (!("digest" in line)) return;
      for (const [frame, state, before] of match.timeline.take()) {
        frames.push({ ...frame, acts: told(frame.acts), lead: game.judge?.lead?.(state) });
        const shown = state === referee.state ? offered(referee) : undefined;
        packer.add({ ...sceneOf(game, state, readers, before), shown });
      }
    });
    if (log.damage) throw log.damage.error;
    verification = { status: result ? "verified" : "unfinished", moves };
  } catch (error) {
    // With a bad first line there is nothing to draw.
    if (!(error instanceof LogError) || !match) throw error;
    verification = { status: "failed", line: error.line, fault: error.fault };
  }
  if (!match) throw new RangeError("A log has at least its first line");
  const names = redact ? seatNames(match.referee) : agents.map(({ name }) => name);
  const privacy = describeRedaction(redact);
  const { stopped } = match.timeline;
  const unresolved = told(match.timeline.unresolved());
  return {
    ...headingOf(match.referee),
    agents: labelled(names, labels).map((agent, seat) =>
      redact ? agent : { ...agent, spec: at(agents, seat).spec },
    ),
    readers,
    from: 0,
    frames,
    scenes: packer.finish(),
    status: result ? "finished" : "unfinished",
    result,
    stopped: stopped && (redact ? { cause: stopped.cause } : stopped),
    record: { seed, started, verification, privacy, unresolved, graded: grades?.basis },
  };
}
