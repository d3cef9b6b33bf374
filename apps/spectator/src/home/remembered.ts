// What the front page remembers while the reader is at a match.
import { useLayoutEffect, useState } from "preact/hooks";

const kept = new Map<string, unknown>();

/** State that outlasts its component. */
export function useRemembered<Value>(key: string, initial: Value): [Value, (value: Value) => void] {
  const [, redraw] = useState({});
  function keep(value: Value): void {
    kept.set(key, value);
    redraw({});
  }
  return [kept.has(key) ? (kept.get(key) as Value) : initial, keep];
}

let scrolled = 0;

/** Returns to where the reader left the page. */
export function useRememberedScroll(): void {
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
