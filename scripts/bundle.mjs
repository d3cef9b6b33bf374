// Builds dist/: the command, the library, the workers and the page, with every dependency inside.
import { copyFileSync, existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { basename } from "node:path";
import { build } from "esbuild";
import { writeDeclarations } from "./declarations.mjs";
import { writeNotices } from "./notices.mjs";

// `NAME.worker.ts` becomes `dist/NAME.worker.js`, beside the chunk that starts it.
const workers = readdirSync("packages/host/src", { recursive: true })
  .filter((file) => file.endsWith(".worker.ts"))
  .map((file) => [basename(file, ".ts"), `packages/host/src/${file}`]);

// Turbo builds the page first. Run by itself, this script may find none.
const page = "apps/spectator/dist";
if (!existsSync(page)) await (await import("vite")).build({ root: "apps/spectator" });

// Each half of the MCP SDK sets up its own copy of Ajv as it loads, for checks that Tiltyard never
// asks for. The SDK's other validator is a tenth of the size.
const lightValidator = {
  name: "light-validator",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /\/ajvProvider-/ }, ({ importer, resolveDir }) => {
      const [, half] = /(server|client)[\\/]dist[\\/]shimsNode/.exec(importer) ?? [];
      return half && { path: half, namespace: "validator", pluginData: resolveDir };
    });
    onLoad({ filter: /./, namespace: "validator" }, ({ path, pluginData }) => ({
      contents: `export { CfWorkerJsonSchemaValidator as n } from "@modelcontextprotocol/${path}/validators/cf-worker";`,
      resolveDir: pluginData,
    }));
  },
};

// zod exports its translations as one object, so none would be left out, and each start would parse them.
const englishOnly = {
  name: "english-only",
  setup({ onLoad }) {
    onLoad({ filter: /zod[\\/]v4[\\/]locales[\\/]index\.js$/ }, () => ({
      contents: 'export { default as en } from "./en.js";',
    }));
  },
};

rmSync("dist", { recursive: true, force: true });
const { metafile } = await build({
  entryPoints: {
    cli: "apps/cli/src/main.ts",
    index: "packages/host/src/library.ts",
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
  plugins: [lightValidator, englishOnly],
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
