import { button, byId, fill, html, saveFile } from "../dom";
import type { Store } from "../state";
import type { News } from "./keeper";
import { isSameText, readAll, remove, type Subject, textOf, type Work, write } from "./shelf";

type Entry = [key: string, Work];

/** The dialog that lists the user's games and pieces, and what the page says about keeping them. */
export class WorkList implements News {
  private readonly dialog = byId<HTMLDialogElement>("work");
  /** They stay in the list while it is open, so that a slip can be undone. */
  private deleted: Entry[] = [];

  constructor(private readonly store: Store) {
    byId("open-work").onclick = () => {
      this.deleted = [];
      this.dialog.showModal();
      this.list();
    };
    addEventListener("storage", () => this.dialog.open && this.list());
  }

  refused(isRefused: boolean): void {
    if (byId("unsaved").hidden !== isRefused) return;
    byId("unsaved").hidden = !isRefused;
    window.onbeforeunload = isRefused ? (event) => event.preventDefault() : null;
  }

  shelved(work: Subject): void {
    const again = button({ class: "link" }, () => this.open(work), "Open it again");
    const words = `Your text of ${nameOf(work)} is kept in My work. `;
    fill(byId("notices"), [html("li", { class: "finding" }, words, again)]);
  }

  private open(work: Subject): void {
    this.dialog.close();
    const own = work.subject === "piece" ? { piece: work.piece } : { game: work.game };
    this.store.set({ subject: work.subject, exporting: false, ...own }, "step");
  }

  private list(): void {
    const all = [...readAll(), ...this.deleted].sort(
      ([, one], [, other]) => other.saved - one.saved,
    );
    const works = all.filter(
      ([, work], at) => all.findIndex(([, it]) => isSameText(it, work)) === at,
    );
    for (const subject of ["game", "piece"]) {
      const rows = works
        .filter(([, work]) => work.subject === subject)
        .map((entry) => this.row(entry));
      const none = html("li", { class: "aside" }, `A ${subject} that you write is kept here.`);
      fill(byId(`own-${subject}s`), rows.length ? rows : [none]);
    }
  }

  private row([key, work]: Entry): HTMLElement {
    const name = nameOf(work);
    const act = (label: string, action: () => void): HTMLElement =>
      button({ class: "link", "aria-label": `${label} ${name}` }, action, label);
    if (this.deleted.some(([other]) => other === key)) {
      return html(
        "li",
        { "data-key": key },
        html("s", { class: "aside" }, name),
        act("Restore", () => this.toggle(key, work)),
      );
    }
    const time = new Date(work.saved).toLocaleString("en-GB", {
      dateStyle: "medium",
      timeStyle: "short",
    });
    const about = work.subject === "piece" ? `on ${work.piece.board}` : work.line;
    const label = [
      html(work.subject === "piece" ? "code" : "strong", {}, name),
      html("span", { class: "aside" }, time),
      html("span", { class: "aside about" }, about),
    ];
    return html(
      "li",
      { "data-key": key },
      button({}, () => this.open(work), ...label),
      work.subject === "game" && act("Download", () => download(work)),
      act("Delete", () => this.toggle(key, work)),
    );
  }

  /** Deletes a work with its twins, or restores it. */
  private toggle(key: string, work: Work): void {
    if (this.deleted.some(([other]) => other === key)) {
      if (write(key, work)) this.deleted = this.deleted.filter(([other]) => other !== key);
    } else {
      for (const [twin, other] of readAll()) if (isSameText(other, work)) remove(twin);
      this.deleted.push([key, work]);
    }
    this.list();
    this.dialog
      .querySelector<HTMLElement>(`[data-key="${CSS.escape(key)}"] > :last-child`)
      ?.focus();
  }
}

/** How a text of each kind names its game, and how its file's name ends. It is only a guess. */
const KINDS: [RegExp, extension: string][] = [
  [/^[ \t]*game +("[^"\n]*"|\S+)/im, "betza"],
  [/^\[([^:\]\n]+)/m, "ini"],
  [/satellite=(\S+)/, "txt"],
];

function nameOf(work: Subject): string {
  const text = textOf(work) ?? "";
  if (work.subject === "piece") return text;
  const name = KINDS.map(([pattern]) => text.match(pattern)?.[1]).find(Boolean);
  return (name?.replaceAll('"', "") || text.trim().split("\n", 1).join("")).slice(0, 60);
}

function download(work: Subject): void {
  const text = textOf(work) ?? "";
  saveFile(nameOf(work), KINDS.find(([pattern]) => pattern.test(text))?.[1] ?? "txt", text);
}
