import { byId } from "./dom";
import { withStorage } from "./storage";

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
