import { join } from "node:path";
import { at } from "@tiltyard/engine";
import type { Bench, Row } from "./measure.ts";
import { installPeers, PEERS } from "./peers/peers.ts";
import type { Era } from "./serve/caller.ts";
import { playMatches, repeatMove } from "./serve/load.ts";
import { type Contender, rates } from "./serve/rates.ts";
import { withArena, withCallers, withServer } from "./serve/served.ts";

const SEATS = 32;

type Use<Value> = (contender: Contender) => Promise<Value>;

function withOurs<Value>(era: Era, use: Use<Value>) {
  return withArena(SEATS, era, (served, callers) =>
    use({ served, work: () => playMatches(callers, 4000) }),
  );
}

function withDocumented<Value>(era: Era, use: Use<Value>) {
  // Node closes connections that are idle for five seconds, so each burst has its own.
  const tokens = Array(SEATS).fill("none");
  return withServer([join(PEERS, "documented.mjs")], (served) =>
    use({
      served,
      work: () => withCallers(served, tokens, era, (callers) => repeatMove(callers, 1250)),
    }),
  );
}

async function compare(era: Era): Promise<Row[]> {
  const measured = await withOurs(era, (ours) =>
    withDocumented(era, (documented) => rates([ours, documented])),
  );
  const [own, usual] = [at(measured, 0), at(measured, 1)];
  const through = `serve, ${era} protocol, ${SEATS} seats in logged matches`;
  const peer = `the SDK's documented server, ${era} protocol`;
  const measures = [
    ["MCP calls over HTTP", "callsPerSecond", "calls/s"],
    ["MCP calls for each second of server CPU", "callsPerCpuSecond", "calls"],
  ] as const;
  return measures.flatMap(([feature, rate, unit]) => [
    { feature, through: peer, value: usual[rate], unit },
    { feature, through, value: own[rate], unit },
    {
      feature,
      through,
      value: own[rate] / usual[rate],
      unit: "× the documented server",
      atLeast: 4,
    },
  ]);
}

const bench: Bench = async () => {
  installPeers();
  return [...(await compare("modern")), ...(await compare("legacy"))];
};

export default bench;
