import type { ComponentChildren } from "preact";
import { useMemo, useState } from "preact/hooks";
import { drawingOf, paceOf, titleOf } from "../boards/drawings.ts";
import type { Replay } from "../data.ts";
import { Banner, Header, Notice } from "../header.tsx";
import { NextBlunder, useBlunders } from "../match/blunders.tsx";
import { Controls, KeyHelp, useKeys } from "../match/controls.tsx";
import { Graph } from "../match/graph.tsx";
import { Inspector } from "../match/inspector.tsx";
import { rosterOf } from "../match/roster.tsx";
import { linkTo, type Route, useAddress } from "../route.ts";
import { SaveButtons } from "../share/save.tsx";
import { useReplay } from "../sources/follow.ts";
import type { Source } from "../sources/source.ts";
import "../match/match.css";
import { Moves } from "../match/moves.tsx";
import { usePlayback } from "../match/playback.ts";
import { Fault, Mark, Provenance } from "../match/record.tsx";
import { Remarks } from "../match/remarks.tsx";
import { useSnapshot } from "../match/scenes.ts";
import { Seats } from "../match/seats.tsx";
import { Stage } from "../match/stage.tsx";
import { useViewpoint, ViewSwitch } from "../match/view-switch.tsx";
import { visibleFrom } from "../match/viewpoint.ts";
import { useOpenTurn } from "../play/open-turn.ts";
import { usePlayer } from "../play/player.ts";
import { YourTurn } from "../play/your-turn.tsx";
import { CopyLink } from "../share/copy-link.tsx";

interface PageProps {
  source: Source;
  id: string;
  route: Route;
  /** Given in a chat host, where the page has no address: it stands in place of the link. */
  tools?: ComponentChildren;
}

function Match(props: PageProps & { replay: Replay; failure?: string; seatKey?: string }) {
  const { source, id, route, tools, replay, failure, seatKey: key } = props;
  const drawing = drawingOf(replay.game);
  const roster = useMemo(() => rosterOf(replay), [replay]);
  const playback = usePlayback(replay, route, paceOf(replay.game));
  const views = useViewpoint(replay, route);
  const snapshot = useSnapshot(replay, playback.frame);
  const showing = { replay, roster, snapshot, viewpoint: views.viewpoint };
  const blunders = useBlunders(showing, playback.seek);
  useKeys(playback, { v: views.next, V: views.next, b: blunders?.next, B: blunders?.previous });

  const here = { match: id, move: String(playback.frame), view: views.inRoute };
  const following = replay.status === "live" && playback.playing;
  useAddress(tools ? undefined : { ...here, move: following ? undefined : here.move, key });

  const player = usePlayer(replay, key ? source.seat?.(id, key) : undefined);
  const { view } = visibleFrom(snapshot, views.viewpoint);
  const { turn, catchUp } = useOpenTurn(player, playback, drawing?.showsEnding?.(view) ?? false);

  const [saveFault, setSaveFault] = useState<string>();
  const title = `${titleOf(replay.game)}: ${replay.agents.map(({ label }) => label).join(" v ")}`;
  return (
    <>
      <Header
        title={player?.turn ? `Your move · ${title}` : title}
        home={source.followHome !== undefined}
      >
        {failure && replay.status === "live" ? (
          <span class="mark">Offline</span>
        ) : (
          <Mark replay={replay} />
        )}
        {!tools && <SaveButtons {...showing} onFault={setSaveFault} />}
        {tools ?? <CopyLink fragment={linkTo(here)} />}
      </Header>
      <Fault replay={replay} />
      <Banner text={failure} />
      <Banner text={saveFault} role="alert" />
      <main
        class={["match", drawing?.broad && "broad", replay.talk && "talk", player && "played"]
          .filter(Boolean)
          .join(" ")}
      >
        <Seats {...showing} />
        <div class="centre">
          <Stage {...showing} turn={turn} you={player?.seat} beat={playback.beat} />
          <Graph replay={replay} roster={roster} playback={playback} />
          <Remarks {...showing} />
        </div>
        <Controls replay={replay} playback={playback} />
        <div class="side">
          {player && (
            <YourTurn
              {...roster}
              replay={replay}
              player={player}
              view={view}
              open={turn !== undefined}
              catchUp={catchUp}
            />
          )}
          <div class="card score-sheet">
            <ViewSwitch roster={roster} views={views} />
            <Moves {...showing} seek={playback.seek} />
            {blunders && <NextBlunder blunders={blunders} />}
          </div>
        </div>
        <Inspector {...showing} />
      </main>
      <footer>
        <Provenance replay={replay} />
        <KeyHelp />
      </footer>
    </>
  );
}

export function MatchPage(props: PageProps) {
  const { source, id, route } = props;
  const key = useMemo(() => route.key ?? source.storedKey?.(id), [source, id, route.key]);
  const { replay, failure } = useReplay(source, id, key);
  if (replay) return <Match {...props} replay={replay} failure={failure} seatKey={key} />;
  return (
    <Notice title="Match" home={source.followHome !== undefined}>
      {failure ?? "Loading…"}
    </Notice>
  );
}
