import { byId } from "./dom";

const KEY = "betza-theme";

/** The page follows the system's light or dark, until the button says otherwise. */
export function offerThemes(): void {
  const { style } = document.documentElement;
  const system = (): string =>
    matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  withStorage((storage) => style.setProperty("color-scheme", storage.getItem(KEY)));
  byId("theme").onclick = () => {
    const theme = (style.colorScheme || system()) === "dark" ? "light" : "dark";
    style.colorScheme = theme === system() ? "" : theme;
    withStorage((storage) => storage.setItem(KEY, style.colorScheme));
  };
}

function withStorage(use: (storage: Storage) => void): void {
  try {
    use(localStorage);
  } catch {
    // A browser may deny storage, and then the choice lasts for this visit.
  }
}
