const STORAGE_KEY = "tiltyard-theme";

/** A sandboxed frame has no storage, and throws when it is asked for it. */
function withStorage(use: (storage: Storage) => void): void {
  try {
    use(localStorage);
  } catch {
    // The theme then lasts as long as the page.
  }
}

export function restoreTheme(): void {
  withStorage((storage) => {
    const theme = storage.getItem(STORAGE_KEY);
    if (theme) document.documentElement.dataset.theme = theme;
  });
}

export function switchTheme(): void {
  const { dataset } = document.documentElement;
  const dark = dataset.theme
    ? dataset.theme === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;
  const theme = dark ? "light" : "dark";
  dataset.theme = theme;
  withStorage((storage) => storage.setItem(STORAGE_KEY, theme));
}
