// Writes each view to target/screenshots/, wide and narrow, light and dark. Arguments pick views.

import { launch, PHONE, settled } from "./browser";

/** A link, and the IDs of the controls to click. */
const VIEWS: Record<string, string[]> = {
  piece: ["#piece=[F?R]cpR&at=d4&friends=c7,d6&foes=g5,d8&compare=FyafsFcpR"],
  fault: ["#piece=NP&board=14x14"],
  cube: ["#piece=N&board=5x5x5"],
  game: ["#game=capablanca&moves=e4,e5,Nc3,Nh6,Ad3,Cg6&you=white", "appraise"],
  hex: ["#game=glinski&moves=f5-f6,e7-e5"],
  hands: ["#game=shogi&moves=c3-c4,g7-g6,b2-h8=+B,g9-h8"],
  mate: ["#game=chess&moves=f3,e5,g4,Qh4"],
  setup: ["#game=chess68", "open-setup"],
  pgn: ["#game=chess&moves=f3,e5,g4,Qh4", "open-pgn"],
  export: ["#game=capablanca&export=fairy-stockfish"],
  page: ["#game=chess68&export=page"],
};

const wanted = process.argv.slice(2);
const playground = await launch();
for (const [name, [link = "", ...controls]] of Object.entries(VIEWS)) {
  if (wanted.length > 0 && !wanted.includes(name)) continue;
  for (const [width, screen] of Object.entries({ wide: {}, narrow: PHONE })) {
    const page = await playground.open(link, screen);
    for (const id of controls) await page.locator(`#${id}`).click();
    await settled(page);
    await page.evaluate(() => scrollTo(0, 0));
    for (const colorScheme of ["light", "dark"] as const) {
      await page.emulateMedia({ colorScheme });
      const path = `target/screenshots/${name}-${width}-${colorScheme}.png`;
      await page.screenshot({ path, fullPage: width === "narrow" });
    }
    await page.context().close();
  }
}
await playground.close();
