/** Where `tiltyard serve` listens, and where an agent looks for it, unless told otherwise. */
export const DEFAULT_PORT = 7411;
