import { appendFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { scratch } from "../../../test/cli.ts";
import { Tokens } from "./tokens.ts";

it("gives a name one token at a time, in any letter case or Unicode form", () => {
  const tokens = new Tokens(scratch());
  const first = tokens.add(" Zoe\u0308 ");
  expect(tokens.holder(first)).toBe("Zoë");
  expect(() => tokens.add("zoë")).toThrow(/Zoë already has a token/);
  expect(() => tokens.revoke("Zoe")).toThrow(/Did you mean "Zoë"/);
  tokens.revoke("Zoë");
  const second = tokens.add("Zoë");
  expect([tokens.holder(first), tokens.holder(second)]).toEqual([undefined, "Zoë"]);
});

it.each(["", "bot:search", "Human", "a\nb", "=1+1", "../x", "x".repeat(65)])(
  "refuses the name %j",
  (name) => expect(() => new Tokens(scratch()).add(name)).toThrow(/cannot name an agent/),
);

it("reads on past a torn line, and forgets all when its file goes", () => {
  const folder = scratch();
  const [writer, reader] = [new Tokens(folder), new Tokens(folder)];
  writer.add("ada");
  appendFileSync(join(folder, "tokens.jsonl"), '{"format":1,"name":"cut');
  const token = writer.add("bob");
  expect(reader.list().map(({ name }) => name)).toEqual(["ada", "bob"]);
  rmSync(join(folder, "tokens.jsonl"));
  expect(reader.holder(token)).toBeUndefined();
});

it("honours a revocation in a file saved on Windows with no last line break", () => {
  const folder = scratch();
  const [writer, reader] = [new Tokens(folder), new Tokens(folder)];
  const [ada, bob] = [writer.add("ada"), writer.add("bob")];
  writer.revoke("bob");
  const file = join(folder, "tokens.jsonl");
  writeFileSync(file, `\uFEFF${readFileSync(file, "utf8").trim().replaceAll("\n", "\r\n\r\n")}`);
  expect([reader.holder(ada), reader.holder(bob)]).toEqual(["ada", undefined]);
  new Tokens(folder).add("eve");
  expect(reader.list().map(({ name }) => name)).toEqual(["ada", "eve"]);
});

it("refuses a file of a later format", () => {
  const folder = scratch();
  appendFileSync(join(folder, "tokens.jsonl"), '{"format":2,"name":"a","hash":"b","at":""}\n');
  expect(() => new Tokens(folder).list()).toThrow(/cannot read: {"format":2/);
});

it("admits a new token at once, and a revoked one to no later request", async () => {
  const folder = scratch();
  const [writer, server] = [new Tokens(folder), new Tokens(folder)];
  const ada = writer.add("ada");
  expect([server.admit(ada), server.admit(writer.add("bob"))]).toEqual(["ada", "bob"]);
  writer.revoke("ada");
  await new Promise(setImmediate);
  expect(server.admit(ada)).toBeUndefined();
});

/** Asks who holds a revoked token and a live one, after a name in one line was changed. */
function edited(line, name, { released = false } = {}) {
  const folder = scratch();
  const [writer, running] = [new Tokens(folder), new Tokens(folder)];
  const [ada, bob] = [writer.add("Zoë"), writer.add("bob")];
  writer.revoke("Zoë");
  running.list();
  const file = join(folder, "tokens.jsonl");
  const lines = readFileSync(file, "utf8").split("\n");
  lines[line] = lines[line].replace("Zoë", name);
  if (released) lines[2] = lines[2].replace(/"revokes":"\w+",/, "");
  writeFileSync(file, lines.join("\n"));
  return () => [running, new Tokens(folder)].flatMap((one) => [one.holder(ada), one.holder(bob)]);
}

const ONLY_BOB = [undefined, "bob", undefined, "bob"];

it.each([0, 2])("keeps a revocation when the name in line %i is respelled", (line) => {
  for (const name of ["zoë", "Zoe\u0308", " Zoë ", "Zoe", "someone else"]) {
    expect(edited(line, name)(), name).toEqual(ONLY_BOB);
  }
});

it.each([0, 2])("keeps a revocation of 0.1.0, or names the slip in line %i", (line) => {
  for (const name of ["Zoë", "zoë", "Zoe\u0308", " Zoë "]) {
    expect(edited(line, name, { released: true })(), name).toEqual(ONLY_BOB);
  }
  expect(edited(line, "Zoe", { released: true })).toThrow(/revokes "Zo.", but no line before/);
});
