import { execFileSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";

const folder = "dist/types";

/** The library's types are inferred from zod schemas, and would silently be `any` without these. */
function copyZodTypes() {
  const filter = (path) => statSync(path).isDirectory() || path.endsWith(".d.ts");
  for (const part of ["index.d.ts", "v4/classic", "v4/core", "v4/locales"]) {
    cpSync(join("node_modules/zod", part), join(folder, "zod", part), { recursive: true, filter });
  }
}

/** The file, below `folder`, that a workspace exports under a subpath such as "/tokens". */
function entryOf(workspace, subpath) {
  const { exports } = JSON.parse(readFileSync(join("packages", workspace, "package.json"), "utf8"));
  return join(workspace, exports[`.${subpath}`] ?? exports);
}

/** Emits the library's types. The workspaces are private, so their names become relative paths. */
export function writeDeclarations() {
  const tsc = ["node_modules/typescript/bin/tsc", "-p", "tsconfig.types.json"];
  execFileSync(process.execPath, tsc, { stdio: "inherit" });
  for (const name of readdirSync(folder, { recursive: true })) {
    if (!name.endsWith(".d.ts")) continue;
    const file = join(folder, name);
    const from = (target) =>
      `"./${relative(dirname(file), join(folder, target)).replaceAll("\\", "/")}"`;
    const text = readFileSync(file, "utf8")
      .replace(/"@tiltyard\/(\w+)([^"]*)"/g, (_, name, subpath) => from(entryOf(name, subpath)))
      .replaceAll('"zod"', from("zod/index.js"))
      .replace(/"(\.[^"]*)\.ts"/g, '"$1.js"');
    writeFileSync(file, text);
  }
  copyZodTypes();
}
