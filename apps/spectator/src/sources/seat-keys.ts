// The keys to the seats that this browser plays, so that any link to such a match opens its seat.
// A browser may refuse storage, and the link with the key still works then.

const nameOf = (match: string) => `tiltyard seat ${match}`;

export function storedKey(match: string): string | undefined {
  try {
    return localStorage.getItem(nameOf(match)) ?? undefined;
  } catch {
    return undefined;
  }
}

/** With no key, forgets the seat. */
export function storeKey(match: string, key: string | undefined): void {
  try {
    if (key) localStorage.setItem(nameOf(match), key);
    else localStorage.removeItem(nameOf(match));
  } catch {}
}
