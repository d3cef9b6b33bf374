import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Z95 } from "./distributions.ts";
import { rate } from "./ratings.ts";

const ELO = 400 / Math.LN10;

function read(name) {
  return readFileSync(join(process.env.TILTYARD_REFERENCE, "stats", name), "utf8");
}

function rows(name) {
  const [, ...lines] = read(name).trim().split(/\r?\n/);
  return lines.map((line) => JSON.parse(`[${line}]`));
}

function repeated(count, one, other, score) {
  return Array.from({ length: count }, () => [{ one, other, score, weight: 1 }]);
}

test.each(["baseball", "citations"])(
  "without the prior, the %s fit is the published one",
  (set) => {
    const fit = rows(`bt-${set}-fit.csv`);
    const names = fit.map(([name]) => name);
    const samples = rows(`bt-${set}-data.csv`).flatMap(([first, second, wins, losses]) => {
      const [one, other] = [names.indexOf(first), names.indexOf(second)];
      return [...repeated(wins, one, other, 1), ...repeated(losses, one, other, 0)];
    });
    const players = rate(names.length, samples, { prior: 0, anchor: 0 }).players();
    for (const [index, [, ability, error]] of fit.entries()) {
      const { rating, high } = players[index];
      expect((rating - 1500) / ELO).toBeCloseTo(ability, 6);
      // The published errors trust the model and these measure the scatter, so they only come close.
      expect(Math.abs((high - rating) / ELO / Z95 - error)).toBeLessThanOrEqual(
        0.08 * error + 1e-9,
      );
    }
  },
);

const vectors = JSON.parse(read("sprt-elo-vectors.json")).filter((one) => one.fishtest_get_elo);

test.each(vectors)("the gap and its interval agree with fishtest's on $name", (vector) => {
  const counts = vector.pentanomial ?? [vector.losses, vector.draws, vector.wins];
  const samples = counts.flatMap((count, level) =>
    repeated(count, 0, 1, level / (counts.length - 1)),
  );
  const { player, better } = rate(2, samples, { prior: 0, anchor: 1 });
  const { elo, ci95, los } = vector.fishtest_get_elo;
  const { rating, high } = player(0);
  expect(rating - 1500).toBeCloseTo(elo, 1);
  expect(Math.abs((high - rating) / ci95 - 1)).toBeLessThan(0.05);
  expect(better(0, 1)).toBeCloseTo(los, 2);
});
