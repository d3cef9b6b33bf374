import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { drawingOf, titleOf } from "../boards/drawings.ts";
import type { Replay } from "../data.ts";
import { Banner, Header, Notice } from "../header.tsx";
import { linkTo, type Route, useAddress } from "../route.ts";
import { useReplay } from "../sources/follow.ts";
import type { Source } from "../sources/source.ts";
import { NextBlunder, useBlunders } from "./blunders.tsx";
import { castOf } from "./cast.tsx";
import { Controls, KeyHelp, useKeys } from "./controls.tsx";
import { Graph } from "./graph.tsx";
import { Inspector } from "./inspector.tsx";
import "./match.css";
import { Moves } from "./moves.tsx";
import { usePlayback } from "./playback.ts";
import { CopyLink, Fault, Mark, Provenance } from "./record.tsx";
import { Remarks } from "./remarks.tsx";
import { useScene } from "./scenes.ts";
import { Seats } from "./seats.tsx";
import { Stage } from "./stage.tsx";
import { useViewpoint, ViewSwitch } from "./view-switch.tsx";
import { usePlayer, YourTurn } from "./your-turn.tsx";

const TEXT_PACE = 1200;

interface PageProps {
  source: Source;
  id: string;
  route: Route;
  /** Given in a chat host, where the page has no address: it stands in place of the link. */
  tools?: ComponentChildren;
}

function Match(props: PageProps & { replay: Replay; trouble?: string }) {
  const { source, id, route, tools, replay, trouble } = props;
  const drawing = drawingOf(replay.game);
  const cast = useMemo(() => castOf(replay), [replay]);
  const playback = usePlayback(replay, route, drawing?.pace ?? TEXT_PACE);
  const views = useViewpoint(replay, route);
  const staged = useScene(replay, playback.frame);
  const showing = { replay, cast, staged, viewpoint: views.viewpoint };
  const blunders = useBlunders(showing, playback.seek);
  useKeys(playback, { v: views.next, V: views.next, b: blunders?.next, B: blunders?.previous });

  const { key } = route;
  const here = { match: id, move: String(playback.frame), view: views.inRoute };
  const following = replay.status === "live" && playback.playing;
  useAddress(tools ? undefined : { ...here, move: following ? undefined : here.move, key });

  const player = usePlayer(replay, key ? source.play?.bind(source, id, key) : undefined);
  const behind = playback.frame < playback.last;
  const legal = behind ? undefined : replay.turn?.legal;
  const turn = player && legal && { legal, play: player.choose };

  const title = `${titleOf(replay.game)}: ${replay.agents.map(({ name }) => name).join(" v ")}`;
  return (
    <>
      <Header title={title} home={source.followHome !== undefined}>
        <Mark replay={replay} />
        {tools ?? <CopyLink fragment={linkTo(here)} />}
      </Header>
      <Fault replay={replay} />
      <Banner text={trouble} />
      <main
        class={["match", drawing?.broad && "broad", replay.talk && "talk", player && "played"]
          .filter(Boolean)
          .join(" ")}
      >
        <Seats {...showing} />
        <div class="centre">
          <Stage {...showing} turn={turn} beat={playback.beat} />
          <Graph replay={replay} cast={cast} playback={playback} />
          <Remarks {...showing} />
        </div>
        <Controls replay={replay} playback={playback} />
        <div class="side">
          {player && <YourTurn player={player} legal={legal} behind={behind && !following} />}
          <div class="card score-sheet">
            <ViewSwitch cast={cast} views={views} />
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
  const { replay, trouble } = useReplay(source, id, route.key);
  if (replay) return <Match {...props} replay={replay} trouble={trouble} />;
  return (
    <Notice title="Match" home={source.followHome !== undefined}>
      {trouble ?? "Loading…"}
    </Notice>
  );
}
