import { openBrowser } from "@tiltyard/serve";
import { notify } from "./output.ts";

/** Always gives the address, and opens it where a person is looking. True if a browser started. */
export async function showPage(url: string): Promise<boolean> {
  notify(`Watch at ${url}`);
  return Boolean(process.stderr.isTTY) && (await openBrowser(url));
}
