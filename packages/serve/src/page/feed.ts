import { type LiveMatch, publicLines } from "@tiltyard/arena";
import { hears, logOf } from "@tiltyard/engine";
import type { Act, Frame, Reader, Replay, Scene } from "@tiltyard/review";
import { headingOf, replayOf, sceneOf, Timeline } from "@tiltyard/review";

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
 * is built by naming what is public: the view, open talk, forfeits, and the moves of an open game.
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
    for (const [{ acts, toAct }, state, before] of this.timeline.take()) {
      if (this.timeline.length <= skip) continue;
      // In a game with secrets, even who acts is for the view to tell.
      frames.push({ acts: acts.flatMap((act) => this.told(act)), toAct: game.hidden ? [] : toAct });
      scenes.push(sceneOf(game, state, [this.reader], before));
    }
    return {
      ...headingOf(referee),
      readers: [this.reader],
      from: this.timeline.length - frames.length,
      frames,
      scenes,
      status: result ? "finished" : over ? "unfinished" : "live",
      result: result ?? undefined,
      turn: this.openTurn(),
    };
  }

  private openTurn(): Replay["turn"] {
    const { referee, over } = this.match;
    if (over || this.reader === null || !referee.owing.includes(this.reader)) return;
    return { number: referee.turn(this.reader), legal: referee.look(this.reader).legal };
  }

  private told({ seat, move, say, to, hearers, forfeit }: Act): Act[] {
    const { game, header } = this.match.referee;
    const own = seat === this.reader;
    const heard = own || (header.talk && hears(this.reader, { seat, hearers }));
    const act: Act = {
      seat,
      move: own || !game.hidden ? move : undefined,
      ...(heard && { say, to }),
      forfeit: forfeit && { reason: forfeit.reason },
      attempts: [],
    };
    return act.move || act.say || act.forfeit ? [act] : [];
  }
}
