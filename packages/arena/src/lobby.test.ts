import { resolveOptions } from "@tiltyard/engine";
import { builtInGames } from "@tiltyard/games";
import { noLog } from "@tiltyard/store";
import { expect, onTestFinished, test, vi } from "vitest";
import { LIMITS } from "./limits.ts";
import { LiveMatch } from "./live-match.ts";
import { callerSpec, Lobby } from "./lobby.ts";
import { MatchSeat } from "./match-seat.ts";

const game = builtInGames.find(({ name }) => name === "connect4");

function newMatch(id, names = ["ada", "bob"]) {
  const agents = names.map((name) => ({ name, spec: callerSpec(name) }));
  const terms = { id, options: resolveOptions(game, {}), talk: true, seed: id, salt: "s", agents };
  return LiveMatch.start(game, terms, () => noLog);
}

/** Adds a match in which ada holds seat 0. */
function seatAda(lobby, id) {
  const match = newMatch(id);
  lobby.matches.add(match);
  lobby.hold("ada", new MatchSeat(match, 0));
  return match;
}

test("only the holder of a seat can move from it, whatever the log calls the others", async () => {
  const lobby = new Lobby();
  const match = seatAda(lobby, "m1");
  for (const name of ["bob", "eve", null]) {
    await expect(lobby.access(name).seat("m1").move(1, { move: "4" })).rejects.toThrow("no seat");
  }
  await lobby.access("ada").seat("m1").move(1, { move: "4" });
  expect(match.referee.toMove).toEqual([1]);
});

test("a caller may leave the id out while it is in one match, and must name one of several", () => {
  const lobby = new Lobby();
  const ada = lobby.access("ada");
  expect(() => ada.seat()).toThrow("You are in no match");
  const first = seatAda(lobby, "m1");
  expect(ada.seat().match).toBe("m1");
  const second = seatAda(lobby, "m2");
  expect(() => ada.seat()).toThrow("Name one: m1, m2");
  first.forfeit([0], "resigned");
  expect(ada.seat().match).toBe("m2");
  second.forfeit([0], "resigned");
  expect([ada.seat().match, ada.seats()]).toEqual(["m2", []]);
});

test("watching a match of one's own gives the spectator's view", () => {
  const lobby = new Lobby();
  seatAda(lobby, "m1");
  expect(lobby.access("ada").watch().observe()).toMatchObject({ seat: null, legal_moves: [] });
});

test("a finished match that has left memory comes from the matchmaker, with its seats", () => {
  const lobby = new Lobby();
  const old = newMatch("m1");
  old.forfeit([0], "resigned");
  lobby.matchmaker = { offers: [], recall: (id) => (id === "m1" ? old : undefined) };
  const seats = ["ada", "bob", "eve", null].map((name) => lobby.access(name).seat("m1").number);
  expect(seats).toEqual([0, 1, null, null]);
  expect(() => lobby.access("ada").seat("m2")).toThrow("no match with that id");
});

test("joining needs a token and a matchmaker, which is told who asks", async () => {
  const lobby = new Lobby();
  const request = { game: "connect4" };
  await expect(lobby.access("ada").join(request)).rejects.toThrow("No match can be joined");
  const join = vi.fn();
  lobby.matchmaker = { offers: [], join };
  await expect(lobby.access(null).join(request)).rejects.toThrow("needs a token");
  await lobby.access("ada").join(request);
  expect(join.mock.calls).toEqual([["ada", request]]);
});

test("a caller is present from its first request until it has been silent too long", () => {
  vi.useFakeTimers({ toFake: ["Date"] });
  onTestFinished(() => void vi.useRealTimers());
  const lobby = new Lobby();
  expect(lobby.isPresent("ada")).toBe(false);
  lobby.access("ada");
  vi.advanceTimersByTime(LIMITS.silence * 1000 - 1);
  expect(lobby.isPresent("ada")).toBe(true);
  vi.advanceTimersByTime(1);
  expect(lobby.isPresent("ada")).toBe(false);
});

test("a watcher hears of new standings until it stops watching", () => {
  const lobby = new Lobby();
  const changed = vi.fn();
  const stop = lobby.access(null).watchStandings(changed);
  lobby.standingsChanged();
  stop();
  lobby.standingsChanged();
  expect(changed).toHaveBeenCalledTimes(1);
});
