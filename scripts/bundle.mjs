// Builds dist/: the command, the library, the workers and the page, with every dependency inside.
import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync } from "node:fs";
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
// What `export --format gif` reads as it runs.
const gifFiles = {
  "animation.js": `${page}/animation.txt`,
  "resvg.wasm": "node_modules/@resvg/resvg-wasm/index_bg.wasm",
  "text.ttf": "node_modules/@expo-google-fonts/arimo/700Bold/Arimo_700Bold.ttf",
  "emoji.ttf": "node_modules/@expo-google-fonts/noto-emoji/700Bold/NotoEmoji_700Bold.ttf",
};
mkdirSync("dist/gif");
for (const [name, file] of Object.entries(gifFiles)) copyFileSync(file, `dist/gif/${name}`);
const pageModules = JSON.parse(readFileSync(`${page}/modules.json`, "utf8"));
writeNotices([...Object.keys(metafile.inputs), ...pageModules, ...Object.values(gifFiles)]);
writeDeclarations();
