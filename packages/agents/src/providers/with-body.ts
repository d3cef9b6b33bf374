function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Adds the user's `body` to a request. Objects are merged, unless the user's is of another type. */
export function withBody<Request extends object>(request: Request, body: object = {}): Request {
  const fields = Object.entries(body).map(([name, given]) => {
    const ours: unknown = Reflect.get(request, name);
    const merges = isObject(ours) && isObject(given) && (given.type ?? ours.type) === ours.type;
    return [name, merges ? { ...ours, ...given } : given];
  });
  return { ...request, ...Object.fromEntries(fields) };
}
