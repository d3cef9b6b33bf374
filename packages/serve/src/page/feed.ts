import { type LiveMatch, publicLines } from "@tiltyard/arena";
import { logOf } from "@tiltyard/engine";
import { type ClashView, clashGuide } from "@tiltyard/games";
import type { Frame, Reader, Replay, Scene } from "@tiltyard/review";
import { actsKnownTo, headingOf, replayOf, sceneOf, Timeline } from "@tiltyard/review";

const finished = new WeakMap<LiveMatch, Replay>();

/** Made once, however many were watching. */
function wholeReplay(match: LiveMatch): Replay {
  const replay = finished.get(match) ?? {
    ...replayOf(match.referee.game, logOf(publicLines(match.lines)), { redact: true }),
    // Public lines lack the specs that public names are made from.
    ...headingOf(match.referee),
  };
  finished.set(match, replay);
  return replay;
}

/**
 * A live match as one reader may follow it. Anyone can read a spectator's feed, the seats too, so it
 * is built by naming what is public: the view, and what `actsKnownTo` lets through.
 */
export class Feed {
  private readonly timeline: Timeline;
  private noted = 0;

  constructor(
    private readonly match: LiveMatch,
    private readonly reader: Reader,
  ) {
    this.timeline = new Timeline(match.referee);
  }

  /** The frames that are new since the last call, from frame `skip` on, or at last the whole log. */
  next(skip = 0): Replay {
    const { referee, lines, over } = this.match;
    const { game, result } = referee;
    if (result && this.match.mayShowSeed()) return wholeReplay(this.match);
    for (const line of lines.slice(this.noted)) this.timeline.note(line);
    this.noted = lines.length;
    const frames: Frame[] = [];
    const scenes: Scene[] = [];
    for (const [frame, state, before] of this.timeline.take()) {
      if (this.timeline.length <= skip) continue;
      const { acts, toAct, heading, number } = frame;
      // In a game with secrets, even who acts is for the view to tell.
      const acting = game.hidden ? [] : toAct;
      frames.push({ acts: actsKnownTo(this.reader, acts), toAct: acting, heading, number });
      scenes.push(sceneOf(game, state, [this.reader], before));
    }
    const { stopped } = this.timeline;
    return {
      ...headingOf(referee),
      readers: [this.reader],
      from: this.timeline.length - frames.length,
      frames,
      scenes,
      status: result ? "finished" : over ? "unfinished" : "live",
      result: result ?? undefined,
      stopped: stopped && { cause: stopped.cause },
      turn: this.openTurn(),
    };
  }

  private openTurn(): Replay["turn"] {
    const { referee, over } = this.match;
    if (over || this.reader === null || !referee.toMove.includes(this.reader)) return;
    const { view, legal } = referee.seatView(this.reader);
    const isClash = referee.game.name === "clash";
    const guide = isClash ? clashGuide(view as ClashView, this.reader) : undefined;
    return { number: referee.turn(this.reader), legal, guide };
  }
}
