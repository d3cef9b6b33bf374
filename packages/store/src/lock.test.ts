import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, utimesSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { expect, it } from "vitest";
import { scratch } from "../../../test/cli.ts";
import { takeLock } from "./lock.ts";

const HERE = encodeURIComponent(hostname());

/** A lock's folder with a file in it that was last touched `age` seconds ago. */
function folderWith(name, age = 0) {
  const folder = join(scratch(), "lock");
  mkdirSync(folder);
  writeFileSync(join(folder, name), "");
  const touched = Date.now() / 1000 - age;
  utimesSync(join(folder, name), touched, touched);
  return folder;
}

it("is held once in a process, and leaves nothing behind", () => {
  const folder = join(scratch(), "lock");
  const release = takeLock(folder, "The run");
  expect(() => takeLock(folder, "The run")).toThrow("The run is already being written");
  release();
  expect(existsSync(folder)).toBe(false);
  takeLock(folder, "The run")();
});

it("stays with a living process however long that is silent", () => {
  const claim = `${process.ppid}@${HERE}`;
  const folder = folderWith(claim, 3600);
  expect(() => takeLock(folder, "The run")).toThrow(`by process ${process.ppid}`);
  expect(readdirSync(folder)).toEqual([claim]);
});

it("is free as soon as its process has ended", () => {
  const { pid } = spawnSync(process.execPath, ["--version"]);
  const folder = folderWith(`${pid}@${HERE}`);
  takeLock(folder, "The run")();
  expect(existsSync(folder)).toBe(false);
});

it("stays with another machine until its heartbeat stops", () => {
  expect(() => takeLock(folderWith("7@elsewhere", 10), "The run")).toThrow("7 on elsewhere");
  const stale = folderWith("7@elsewhere", 60);
  takeLock(stale, "The run")();
  expect(existsSync(stale)).toBe(false);
});

it("leaves alone a file that is no claim", () => {
  const folder = folderWith(".DS_Store");
  takeLock(folder, "The run")();
  expect(readdirSync(folder)).toEqual([".DS_Store"]);
});
