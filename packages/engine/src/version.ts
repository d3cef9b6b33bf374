/** Tiltyard's own release, as in package.json. */
export const VERSION = "0.2.0";
