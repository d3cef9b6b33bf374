import type { MatchSeat } from "@tiltyard/arena";
import type { Hosting } from "@tiltyard/host";
import { openBrowser } from "../page/browser.ts";
import { seatKey } from "../page/person.ts";

export { pageExtras } from "../page/app.ts";

/** Serves the page on the arena's listener, and gives its address. */
export async function mountPage(hosting: Hosting): Promise<string> {
  const { Gallery } = await import("../page/gallery.ts");
  return hosting.service(Gallery).open();
}

/**
 * Lets a person play a seat from the page, and returns a sentence for the caller. Only a `local`
 * caller, who started this process, may have it start a browser.
 */
export async function seatHuman(
  seat: MatchSeat,
  hosting: Hosting,
  local: boolean,
): Promise<string> {
  const route = new URLSearchParams({ match: seat.match, key: seatKey(seat.live, seat.number) });
  const link = `${await mountPage(hosting)}#${route}`;
  const opened = local && (await openBrowser(link));
  const ask = opened
    ? "It was opened in their browser; show them the link too"
    : "Give them this link";
  return `The person plays from a web page. ${ask}, and do not open it yourself: ${link}`;
}
