// Builds dist/: the command, the library, the workers and the page, with every dependency inside.
import { copyFileSync, existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { basename } from "node:path";
import { build } from "esbuild";
import { writeDeclarations } from "./declarations.mjs";
import { writeNotices } from "./notices.mjs";

// `NAME.worker.ts` becomes `dist/NAME.worker.js`, beside the chunk that starts it.
const workers = readdirSync("packages", { recursive: true })
  .filter((file) => file.endsWith(".worker.ts"))
  .map((file) => [basename(file, ".ts"), `packages/${file}`]);

// Turbo builds the page first. Run by itself, this script may find none.
const page = "apps/spectator/dist";
if (!existsSync(page)) await (await import("vite")).build({ root: "apps/spectator" });

rmSync("dist", { recursive: true, force: true });
const { metafile } = await build({
  entryPoints: {
    cli: "apps/cli/src/main.ts",
    index: "packages/tiltyard/src/index.ts",
    ...Object.fromEntries(workers),
  },
  outdir: "dist",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20",
  // Parsing is a quarter of a short command's time.
  minify: true,
  lineLimit: 200,
  metafile: true,
  logLevel: "warning",
  // CommonJS libraries call require() for Node's own modules.
  banner: {
    js: 'import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);',
  },
});
copyFileSync(`${page}/index.html`, "dist/spectator.html");
const pageModules = JSON.parse(readFileSync(`${page}/modules.json`, "utf8"));
writeNotices([...Object.keys(metafile.inputs), ...pageModules]);
writeDeclarations();
