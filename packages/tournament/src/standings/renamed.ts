/** Replaces names in every text of some data, so that a note or a field added later is covered too. */
export function renamed<Data>(data: Data, names: ReadonlyMap<string, string>): Data {
  if ([...names].every(([name, shown]) => name === shown)) return data;
  // One name can be the start of another, so the longer goes first.
  const longestFirst = [...names.keys()].sort((one, other) => other.length - one.length);
  const escaped = longestFirst.map((name) => name.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&"));
  const anyName = new RegExp(escaped.join("|"), "g");

  function rename(value: unknown): unknown {
    if (typeof value === "string") {
      return names.get(value) ?? value.replace(anyName, (name) => names.get(name) ?? "");
    }
    if (typeof value !== "object" || value === null) return value;
    if (Array.isArray(value)) return value.map(rename);
    return Object.fromEntries(Object.entries(value).map((entry) => entry.map(rename)));
  }
  return rename(data) as Data;
}
