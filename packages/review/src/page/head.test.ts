import { expect, test } from "vitest";
import { matchPage } from "./export.ts";
import { runHead, withHead } from "./head.ts";

test("an exported match has its own title and description before any script runs", () => {
  const html = matchPage("examples/demo.jsonl", {});
  expect(html).toContain("<title>clash: language-model v bot:search · Tiltyard</title>");
  expect(html).toContain(
    '<meta name="description" content="A replay of a match of clash, played by language-model and bot:search, in 14 moves." />',
  );
});

test("a run's description counts its matches and names its games", () => {
  const matches = [{ game: "clash" }, { game: "chess" }, { game: "clash" }];
  expect(runHead({ title: "Cup" }, matches)).toEqual({
    title: "Cup",
    description: "Results and replays from 3 finished matches of clash and chess.",
  });
});

test("a name stays text", () => {
  const html = withHead("<title>Tiltyard</title>", { title: "</title>$&", description: '"><b>' });
  expect(html).toContain("<title>&#60;/title&#62;$&#38; · Tiltyard</title>");
  expect(html).toContain('content="&#34;&#62;&#60;b&#62;"');
});
