import type { Diagnostic } from "betza";
import { byId } from "../dom";
import type { GameState, Store } from "../state";

/** The user's leave to go on without rules that are not played. It covers only those that they saw. */
export class Waiver {
  private readonly box = byId<HTMLInputElement>("ignore-unplayed");
  private waived?: { rules: string[]; source: GameState["source"] };

  constructor(private readonly store: Store) {
    this.box.onchange = () => store.setGame({ ignoreUnplayed: this.box.checked });
  }

  /** Takes the findings of the state's game, and withdraws the leave if it no longer fits them. */
  review(findings: Diagnostic[], wasEdited: boolean): void {
    const { ignoreUnplayed, source } = this.store.state.game;
    const rules = findings.filter(({ unplayed }) => unplayed).map(({ message }) => message);
    const known = wasEdited && source !== this.waived?.source ? this.waived?.rules : undefined;
    const hasLapsed =
      ignoreUnplayed && known !== undefined && rules.some((rule) => !known.includes(rule));
    this.waived = ignoreUnplayed ? { rules: known ?? rules, source } : undefined;
    byId("unplayed").hidden = rules.length === 0;
    this.box.checked = ignoreUnplayed;
    if (hasLapsed) this.store.setGame({ ignoreUnplayed: false });
  }
}
