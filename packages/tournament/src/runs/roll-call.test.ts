import { parseAgent } from "@tiltyard/host";
import { expect, onTestFinished, test } from "vitest";
import { RollCall } from "./roll-call.ts";
import { INTERRUPTED } from "./venue.ts";

test("a match that cannot be started stops those that wait behind it", async () => {
  const agents = [parseAgent("remote:ada")];
  const reception = { listen: () => () => {}, isWaiting: () => true };
  const rollCall = new RollCall(reception, agents, { wait: 30, mayPlay: () => true });
  onTestFinished(() => rollCall.stop(INTERRUPTED));
  const attend = () => rollCall.attend(agents, () => Promise.reject(new Error("The disk is full")));
  const stopped = { cause: "host", message: "The disk is full" };
  expect(await Promise.all([attend(), attend()])).toEqual([{ stopped }, { stopped }]);
});
