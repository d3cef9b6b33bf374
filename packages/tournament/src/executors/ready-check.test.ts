import { parseAgent } from "@tiltyard/host";
import { expect, onTestFinished, test } from "vitest";
import { INTERRUPTED } from "./executor.ts";
import { ReadyCheck } from "./ready-check.ts";

test("a match that cannot be started stops those that wait behind it", async () => {
  const agents = [parseAgent("remote:ada")];
  const matchmaker = { listen: () => () => {}, isWaiting: () => true };
  const readyCheck = new ReadyCheck(matchmaker, agents, { wait: 30, mayPlay: () => true });
  onTestFinished(() => readyCheck.stop(INTERRUPTED));
  const attend = () =>
    readyCheck.whenReady(agents, () => Promise.reject(new Error("The disk is full")));
  const stopped = { cause: "host", message: "The disk is full" };
  expect(await Promise.all([attend(), attend()])).toEqual([{ stopped }, { stopped }]);
});
