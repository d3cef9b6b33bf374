import envPaths from "env-paths";

/** Where Tiltyard keeps what belongs to the user rather than to a project. */
export function userFolder(): string {
  return envPaths("tiltyard", { suffix: "" }).data;
}
