import { expect, test } from "vitest";
import { wrapped } from "./human.ts";
import { tablesOf } from "./sections.ts";

const plain = (_, text) => text;
const columns = [
  { heading: "#", cells: ["1"] },
  { heading: "Agent", left: true, cells: ["ada"] },
  { heading: "Rating", cells: ["1500"] },
  { heading: "Matches", cells: ["20"] },
  { heading: "W-D-L", cells: ["9-2-9"] },
];

test("a table wider than the screen is split, and each part names its rows", () => {
  expect(tablesOf({ columns }, plain, 25)).toEqual([
    "#  Agent  Rating  Matches\n1  ada      1500       20",
    "#  Agent  W-D-L\n1  ada    9-2-9",
  ]);
});

test("wide characters count as two columns, in lining up and in fitting", () => {
  const wide = columns.with(1, { heading: "Agent", left: true, cells: ["蟹蟹蟹"] });
  expect(tablesOf({ columns: wide }, plain, 25)).toEqual([
    "#  Agent   Rating\n1  蟹蟹蟹    1500",
    "#  Agent   Matches  W-D-L\n1  蟹蟹蟹       20  9-2-9",
  ]);
});

test("a table stays whole in a pipe, and where no part of it could fit", () => {
  expect(tablesOf({ columns }, plain)).toHaveLength(1);
  expect(tablesOf({ columns }, plain, 10)).toEqual(tablesOf({ columns }, plain));
});

test("a person's list of moves breaks between moves, and the board is left alone", () => {
  const moves = Array(4).fill("equip dash hook leech").join(", ");
  expect(wrapped(`  a b c\n1 . . .\n${moves}`, 60)).toBe(
    "  a b c\n1 . . .\nequip dash hook leech, equip dash hook leech,\n" +
      "equip dash hook leech, equip dash hook leech",
  );
  expect(wrapped(moves, undefined)).toBe(moves);
});
