import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { VERSION } from "@tiltyard/engine";
import { expect, test } from "vitest";
import { checkout, pages } from "./pages.ts";

const read = (page) => readFileSync(join(checkout, page), "utf8");
const manifest = JSON.parse(read("package.json"));

test("every link in the docs leads to a file that the package ships", () => {
  const targets = pages.flatMap((page) =>
    [...read(page).matchAll(/\]\((?!https?:|#)([^)#]+)/g)].map(([, link]) =>
      join(dirname(page), link),
    ),
  );
  const shipped = (path) => [...manifest.files, "README.md"].includes(path.split("/")[0]);
  expect(targets.filter((path) => !existsSync(join(checkout, path)) || !shipped(path))).toEqual([]);
  expect(pages.filter((page) => page !== "README.md" && !targets.includes(page))).toEqual([]);
});

test("every link to a section leads to a heading", () => {
  const anchors = (page) =>
    [
      ...read(page)
        .replace(/^```.*?^```$/gms, "")
        .matchAll(/^#+ (.*)/gm),
    ].map(([, heading]) =>
      heading
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
  const broken = [...pages, "CHANGELOG.md"].flatMap((page) =>
    [...read(page).matchAll(/\]\((?!https?:)([^)#]*)#([^)]+)/g)]
      .filter(([, file, name]) => !anchors(file ? join(dirname(page), file) : page).includes(name))
      .map(([, file, name]) => `${page}: ${file}#${name}`),
  );
  expect(broken).toEqual([]);
});

test("the library exports every function that its page names, and no other", async () => {
  const [table] = /^\| To \|.*?\n\n/ms.exec(read("docs/library.md"));
  const named = [...table.matchAll(/`(\w+)`/g)].map(([, name]) => name);
  const exported = Object.keys(await import("../packages/tiltyard/src/index.ts"));
  expect(exported.toSorted()).toEqual([...named, "InputError"].toSorted());
});

test("the version that the server reports is the package's", () => {
  expect(VERSION).toBe(manifest.version);
});

test("the README installs the file that npm pack writes", () => {
  expect(read("README.md")).toContain(`npm install -g ./${manifest.name}-${manifest.version}.tgz`);
});
