import { relative } from "node:path";
import { fileURLToPath } from "node:url";
import { build, defineConfig, type Plugin } from "vite";
import { viteSingleFile } from "vite-plugin-singlefile";

const repository = fileURLToPath(new URL("../..", import.meta.url));

/** The first versions with light-dark(), which the colours are written in. */
const target = ["chrome123", "firefox120", "safari17.5"];

/** The files that went into the page, for the third-party notices. */
const modules: string[] = [];

const noteModules: Plugin = {
  name: "note-modules",
  renderChunk(_code, { moduleIds }) {
    const files = moduleIds.filter((id) => !id.startsWith("\0"));
    modules.push(...files.map((id) => relative(repository, id).replaceAll("\\", "/")));
  },
};

async function libraryScript(name: string): Promise<string> {
  const input = fileURLToPath(new URL(`src/libraries/${name}.ts`, import.meta.url));
  const built = await build({
    configFile: false,
    logLevel: "warn",
    plugins: [noteModules],
    build: { target, write: false, rolldownOptions: { input, output: { format: "iife" } } },
  });
  if (!("output" in built)) throw new Error(`Building ${input} gave no script`);
  const code = built.output[0].code.replace(/<(?=\/script|!--)/gi, "\\x3C");
  return `<script id="library-${name}">${code}</script>\n`;
}

/**
 * The two large libraries are four fifths of the page, and a replay needs neither. Each is a script
 * of its own, so that the host can leave it out (packages/review/src/page/page.ts).
 */
const addLibraries: Plugin = {
  name: "add-libraries",
  async transformIndexHtml(html) {
    const scripts = await Promise.all(["charts", "chat"].map(libraryScript));
    return html.replace("</body>", (end) => scripts.join("") + end);
  },
  generateBundle: {
    order: "post",
    handler() {
      this.emitFile({ type: "asset", fileName: "modules.json", source: JSON.stringify(modules) });
    },
  },
};

/** The code that draws a match as a GIF, as a module for the command line. */
const addAnimation: Plugin = {
  name: "add-animation",
  async buildStart() {
    const entry = fileURLToPath(new URL("src/share/animation.ts", import.meta.url));
    const [built] = [
      await build({
        configFile: false,
        logLevel: "warn",
        build: { target, write: false, lib: { entry, formats: ["es"], cssFileName: "unused" } },
      }),
    ].flat();
    if (!built || !("output" in built)) throw new Error(`Building ${entry} gave no script`);
    // The single-file plug-in would take a .js file for part of the page.
    this.emitFile({ type: "asset", fileName: "animation.txt", source: built.output[0].code });
  },
};

export default defineConfig({
  plugins: [noteModules, addLibraries, addAnimation, viteSingleFile()],
  logLevel: "warn",
  build: { target, modulePreload: false },
});
