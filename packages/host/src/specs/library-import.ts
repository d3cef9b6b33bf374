import modules from "node:module";

/** The bundle puts the library beside every chunk. */
const LIBRARY = new URL("./index.js", import.meta.url).href;

/**
 * The hook is a module's source, since Node runs hooks on a thread of their own. A project's own install
 * of Tiltyard comes first.
 */
const HOOK_MODULE = `
export async function resolve(specifier, context, next) {
  try {
    return await next(specifier, context);
  } catch (error) {
    if (specifier !== "tiltyard") throw error;
    return next(${JSON.stringify(LIBRARY)}, context);
  }
}`;

let registered = false;

/** From now on, `import ... from "tiltyard"` works on this thread in a module in any folder. */
export function provideLibrary(): void {
  if (registered) return;
  registered = true;
  modules.register(`data:text/javascript,${encodeURIComponent(HOOK_MODULE)}`);
}
