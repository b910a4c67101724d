import type { Catalogue } from "betza";
import { Address } from "./address";
import { Lane } from "./compiler/lane";
import { byId, copyOnClick, fill, html, prose } from "./dom";
import { ExportView } from "./export/view";
import { listFindings } from "./findings";
import { GameView } from "./game/view";
import { readLink, writeLink } from "./link";
import { PieceView } from "./piece/view";
import { DEFAULTS, type State, Store } from "./state";
import { offerThemes } from "./theme";
import { Keeper } from "./work/keeper";
import { WorkList } from "./work/list";

const TABS: Record<string, Partial<State>> = {
  piece: { subject: "piece", exporting: false },
  game: { subject: "game", exporting: false },
  export: { exporting: true },
};

function start(catalogue: Catalogue): void {
  const address = new Address();
  const store = new Store(DEFAULTS, (before, state, change) => {
    // They were of the link that has now been left.
    if (change === "step") fill(byId("notices"), []);
    keeper.record(before, state, change);
    address.record(state, change);
    render(state);
  });
  const keeper = new Keeper(new WorkList(store));
  const views = {
    piece: new PieceView(store, catalogue),
    game: new GameView(store, catalogue),
    export: new ExportView(store, catalogue),
  };

  function render({ exporting, subject }: State): void {
    const open = exporting ? "export" : subject;
    for (const name of Object.keys(TABS)) {
      byId(`${name}-view`).hidden = name !== open;
      byId(`${name}-tab`).ariaCurrent = name === open ? "page" : null;
    }
    views[open].render();
  }

  async function follow(): Promise<void> {
    address.forget();
    const link = location.hash;
    const [patch, faults] = await readLink(link);
    if (link !== location.hash) return;
    const notice = (fault: string): Node =>
      html("li", { class: "finding warning" }, ...prose(fault));
    fill(byId("notices"), faults.map(notice));
    store.state = { ...store.state, ...patch };
    render(store.state);
  }

  for (const [name, patch] of Object.entries(TABS)) {
    byId(`${name}-tab`).onclick = () => store.set(patch, "step");
  }
  copyOnClick(byId("share"), async () => new URL(await writeLink(store.state), location.href).href);
  addEventListener("popstate", follow);
  const unwritten = address.recover();
  if (unwritten) {
    store.state = unwritten;
    store.set({});
  } else {
    void follow();
  }
}

offerThemes();
for (const dialog of document.querySelectorAll("dialog")) {
  dialog.addEventListener("click", ({ target }) => {
    if (target === dialog && !dialog.classList.contains("opening")) dialog.close();
  });
}
new Lane(byId("loading")).ask("catalogue", [], ({ value, diagnostics }) => {
  byId("loading").hidden = true;
  listFindings(byId("notices"), diagnostics);
  if (value) start(value);
});
