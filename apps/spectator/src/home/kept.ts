// What the front page remembers while the reader is at a match.
import { useLayoutEffect, useState } from "preact/hooks";
import type { Home } from "../data.ts";
import type { Source } from "../sources/source.ts";

const kept = new Map<string, unknown>();

/** State that outlasts its component. */
export function useKept<Value>(key: string, initial: Value): [Value, (value: Value) => void] {
  const [, redraw] = useState({});
  function keep(value: Value): void {
    kept.set(key, value);
    redraw({});
  }
  return [kept.has(key) ? (kept.get(key) as Value) : initial, keep];
}

let scrolled = 0;

/** Returns to where the reader left the page. */
export function useKeptScroll(): void {
  useLayoutEffect(() => {
    scrollTo(0, scrolled);
    // By the time that the page is left, part of it has gone and it has scrolled up.
    const note = () => {
      scrolled = scrollY;
    };
    addEventListener("scroll", note);
    return () => {
      removeEventListener("scroll", note);
      scrollTo(0, 0);
    };
  }, []);
}

let latest: { home?: Partial<Home>; trouble?: string } | undefined;
let announce = () => {};

/** The front page is followed from a match too, so that it is whole if the host stops meanwhile. */
export function useHome(source: Source) {
  const [, redraw] = useState({});
  useLayoutEffect(() => {
    announce = () => redraw({});
    function change(part: typeof latest): void {
      latest = { ...latest, ...part };
      announce();
    }
    if (!latest) {
      latest = {};
      source.followHome?.({
        update: (update) => change({ home: { ...latest?.home, ...update } }),
        trouble: (trouble) => change({ trouble }),
      });
    }
    return () => {
      announce = () => {};
    };
  }, [source]);
  return latest ?? {};
}
