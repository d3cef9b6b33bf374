import { openBrowser } from "@tiltyard/serve";
import { notify } from "./output.ts";

/** Prints the URL and, on a terminal, opens it. True if a browser started. */
export async function showPage(url: string): Promise<boolean> {
  notify(`Watch at ${url}`);
  return Boolean(process.stderr.isTTY) && (await openBrowser(url));
}
