// Writes each view to target/screenshots/, wide and narrow, light and dark.

import { launch, PHONE } from "./browser";

const LINKS = {
  piece: "#piece=[F?R]cpR&at=d4&friends=c7,d6&foes=g5,d8&compare=FyafsFcpR",
  fault: "#piece=NP&board=14x14",
  game: "#game=glinski&moves=f5-f6,e7-e5",
  hands: "#game=shogi&moves=c3-c4,g7-g6,b2-h8=+B,g9-h8",
  export: "#game=capablanca&export=fairy-stockfish",
};

const playground = await launch();
for (const [name, link] of Object.entries(LINKS)) {
  for (const [width, screen] of Object.entries({ wide: {}, narrow: PHONE })) {
    const page = await playground.open(link, screen);
    for (const colorScheme of ["light", "dark"] as const) {
      await page.emulateMedia({ colorScheme });
      const path = `target/screenshots/${name}-${width}-${colorScheme}.png`;
      await page.screenshot({ path, fullPage: width === "narrow" });
    }
    await page.close();
  }
}
await playground.close();
