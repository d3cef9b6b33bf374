/** Opens a page for a person, where there can be one. True if a browser was started. */
export async function openBrowser(url: string): Promise<boolean> {
  const { CI, BROWSER, DISPLAY, WAYLAND_DISPLAY, WSL_DISTRO_NAME } = process.env;
  const headless = process.platform === "linux" && !(DISPLAY || WAYLAND_DISPLAY || WSL_DISTRO_NAME);
  if (CI || BROWSER === "none" || headless) return false;
  try {
    const { default: open } = await import("open");
    (await open(url)).on("error", () => {});
    return true;
  } catch {
    return false;
  }
}
