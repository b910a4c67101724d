import type { Change, State } from "../state";
import { changedLine, isReplaced, onlyDeletes } from "../text";
import { isSameText, newKey, read, readAll, remove, type Subject, textOf, write } from "./shelf";

export interface News {
  /** The browser has refused to store something, or has taken it again. */
  refused(isRefused: boolean): void;
  /** A game's text has left the editor. */
  shelved(work: Subject): void;
}

/** The run of edits that this tab is making to one text. */
interface Run {
  key?: string;
  last: Subject;
  /** As it was before the deletions that came last; nothing once that is kept by itself. */
  whole?: Subject;
}

/**
 * Stores each edit at once. An edit carries on the stored work that has the text from which it
 * starts, and otherwise begins a new one. So neither an old entry of the history nor a second tab
 * can write over a newer text.
 */
export class Keeper {
  private readonly runs = new Map<Subject["subject"], Run>();

  constructor(private readonly news: News) {}

  record(before: State, after: State, change: Change): void {
    if (before.piece !== after.piece) {
      const of = ({ piece }: State): Subject => ({ subject: "piece", piece });
      this.follow(of(before), of(after), change);
    }
    if (before.game !== after.game) {
      const of = ({ game }: State): Subject => ({ subject: "game", game });
      this.follow(of(before), of(after), change);
    }
  }

  private follow(before: Subject, after: Subject, change: Change): void {
    const run = this.runOf(before);
    if (isSameText(before, after)) {
      // A step may clear a scene or a line, which the stored work keeps until the next edit.
      if (run.key && change !== "step") this.write(run.key, after);
    } else if (change !== "step") {
      this.runs.set(
        after.subject,
        this.edit(change === "stroke" ? { ...run, whole: undefined } : run, after),
      );
    } else if (before.subject === "game" && textOf(before)?.trim()) {
      if (run.key || this.write(newKey(), before)) this.news.shelved(before);
    }
  }

  private runOf(last: Subject): Run {
    const run = this.runs.get(last.subject);
    const isHeld = (key: string): boolean => {
      const work = read(key);
      return work !== undefined && isSameText(work, last);
    };
    if (run && isSameText(run.last, last) && (!run.key || isHeld(run.key))) return { ...run, last };
    const [key] = readAll().find(([, work]) => isSameText(work, last)) ?? [];
    // A string that is not stored came from the library or a link, and is no loss.
    return { key, last, whole: key || last.subject === "game" ? last : undefined };
  }

  private edit({ key, last, whole }: Run, after: Subject): Run {
    const [old, text, wholeText] = [last, after, whole].map(
      (work) => (work && textOf(work)) ?? "",
    ) as [string, string, string];
    if (whole && wholeText.trim() && isReplaced(wholeText, text)) {
      this.write(key ?? newKey(), whole);
      [key, whole] = [undefined, undefined];
    }
    if (!text.trim()) {
      if (key) remove(key);
      return { last: after };
    }
    key ??= newKey();
    this.write(key, { ...after, line: old ? changedLine(old, text) : undefined });
    return { key, last: after, whole: onlyDeletes(old, text) ? whole : after };
  }

  private write(...entry: Parameters<typeof write>): boolean {
    const isStored = write(...entry);
    this.news.refused(!isStored);
    return isStored;
  }
}
