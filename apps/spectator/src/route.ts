import { useEffect, useLayoutEffect, useState } from "preact/hooks";

/** Where the reader is. It lives in the fragment, so that links work in a file on disk too. */
export type Route = Partial<
  Record<"match" | "move" | "view" | "key" | "game" | "agent" | "opponent", string>
>;

export function linkTo(route: Route): string {
  const given = Object.entries(route).filter(([, value]) => value !== undefined);
  return `#${new URLSearchParams(given)}`;
}

function currentRoute(): Route {
  return Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
}

export function useRoute(): Route {
  const [route, setRoute] = useState(currentRoute);
  useEffect(() => {
    const follow = () => setRoute(currentRoute());
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);
  return route;
}

/** Browsers limit how often the address may change. */
const ADDRESS_DELAY_MS = 200;

/** Keeps the address at a route, so that a reload or a copy of it opens just there. */
export function useAddress(route: Route | undefined): void {
  const address = route && linkTo(route);
  useLayoutEffect(() => {
    if (!address) return;
    const before = location.hash;
    const timer = setTimeout(() => {
      // A link may have been followed, and the page not have heard of it yet.
      if (location.hash === before) history.replaceState(null, "", address);
    }, ADDRESS_DELAY_MS);
    return () => clearTimeout(timer);
  }, [address]);
}
