// esbuild plug-ins that make the bundled libraries lighter, and change nothing that they do.
// Each knows a library's files by name. If those change, it does nothing, and only speed is lost.
import { readFileSync } from "node:fs";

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

// The SDK tells each message's kind by parses that mostly fail. In V8, the result of a failed
// `safeParse` keeps its message alive until a full collection. `validate` answers with a boolean.
const quickGuards = {
  name: "quick-guards",
  setup({ onLoad }) {
    onLoad({ filter: /modelcontextprotocol[\\/]\w+[\\/]dist[\\/]src-.*mjs$/ }, ({ path }) => ({
      contents: readFileSync(path, "utf8").replaceAll(
        "Schema.safeParse(value).success",
        "Schema.validate(value)",
      ),
    }));
  },
};

export const trims = [lightValidator, englishOnly, quickGuards];
