import type { Tally } from "./load.ts";

/** A server, and a burst of work for it that lasts a second or two. */
export interface Contender {
  served: { usage(): Promise<{ cpu: number }> };
  /** `clientCpu` is in seconds, from a client that measures its own. */
  work(): Promise<Tally & { clientCpu?: number }>;
}

/** Enough bursts for a server's code to be compiled. */
const WARM_UP = 4;
const BURSTS = 6;

/** Measures servers in short bursts, by turns, so that a drift in the machine's speed hits all alike. */
export async function rates(contenders: readonly Contender[]) {
  for (const { work } of contenders) {
    for (let burst = 0; burst < WARM_UP; burst++) await work();
  }
  const totals = contenders.map((one) => ({
    ...one,
    calls: 0,
    moves: 0,
    seconds: 0,
    cpu: 0,
    clientCpu: 0,
  }));
  for (let burst = 0; burst < BURSTS; burst++) {
    for (const total of totals) {
      const before = await total.served.usage();
      const start = performance.now();
      const { calls, moves, clientCpu = Number.NaN } = await total.work();
      total.seconds += (performance.now() - start) / 1000;
      total.cpu += (await total.served.usage()).cpu - before.cpu;
      total.clientCpu += clientCpu;
      total.calls += calls;
      total.moves += moves;
    }
  }
  return totals.map(({ calls, moves, seconds, cpu, clientCpu }) => ({
    callsPerSecond: calls / seconds,
    callsPerCpuSecond: calls / cpu,
    movesPerCpuSecond: moves / cpu,
    movesPerJointCpuSecond: moves / (cpu + clientCpu),
  }));
}
