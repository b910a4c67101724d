import type { Answer } from "betza";
import { fault, RETRY, UNLOADED } from "../findings";
import type { Jobs } from "./jobs";
import { type Module, moduleFor, sharedModule } from "./modules";
import type { Reply, Request } from "./worker";

/** How long a job whose answer is no longer wanted may keep its worker, in milliseconds. */
const PATIENCE = 400;
/** How long a panel waits for an answer before it fades. Most come too soon to be worth a flicker. */
const FADING = 350;

interface Task {
  job: keyof Jobs;
  args: unknown[];
  deliver(answer: unknown): void;
}

/**
 * A worker that answers only the latest question. The compiler cannot be interrupted, so a worker
 * that dwells on an old question is replaced.
 */
export class Lane {
  private worker?: Worker;
  /** The one that the worker has. */
  private module?: Module;
  private running?: Task;
  private waiting?: Task;
  /** The last task, if a file that it needs did not come. */
  private stranded?: Task;
  private deadline?: number;
  private fading?: number;
  private question = "";
  private follower?: Lane;

  /**
   * `panel` is marked as busy while an answer is awaited. No job starts while the `leader` has
   * one, whose answer would come later for sharing the processor.
   */
  constructor(
    private readonly panel: HTMLElement,
    private readonly leader?: Lane,
  ) {
    if (leader) leader.follower = this;
    for (const type of ["online", RETRY]) {
      addEventListener(type, () => this.stranded && this.start(this.stranded));
    }
  }

  /** Does nothing if this is the last question again, and tells whether it is new. */
  ask<Job extends keyof Jobs>(
    job: Job,
    args: Parameters<Jobs[Job]>,
    deliver: (answer: ReturnType<Jobs[Job]>) => void,
  ): boolean {
    const question = JSON.stringify([job, args]);
    if (question === this.question) return false;
    this.run(job, args, deliver);
    this.question = question;
    return true;
  }

  /** As `ask`, whatever was asked before. */
  run<Job extends keyof Jobs>(
    job: Job,
    args: Parameters<Jobs[Job]>,
    deliver: (answer: ReturnType<Jobs[Job]>) => void,
  ): void {
    this.question = "";
    this.start({ job, args, deliver });
  }

  /** Withdraws the last question, and ends the worker if it is on one. */
  cancel(): void {
    this.question = "";
    [this.waiting, this.stranded] = [undefined, undefined];
    if (this.running) this.restart();
    else this.next();
  }

  private start(task: Task): void {
    [this.waiting, this.stranded] = [task, undefined];
    this.setBusy(true);
    if (this.running) this.deadline ??= window.setTimeout(() => this.restart(), PATIENCE);
    else this.next();
  }

  private setBusy(isBusy: boolean): void {
    if (this.panel.ariaBusy !== String(isBusy)) this.panel.ariaBusy = String(isBusy);
    if (isBusy) {
      this.fading ??= window.setTimeout(() => this.panel.classList.add("awaited"), FADING);
    } else {
      clearTimeout(this.fading);
      this.fading = undefined;
      this.panel.classList.remove("awaited");
    }
  }

  private restart(): void {
    this.worker?.terminate();
    this.worker = undefined;
    this.next();
  }

  private next(): void {
    clearTimeout(this.deadline);
    [this.running, this.deadline] = [undefined, undefined];
    const task = this.waiting;
    this.setBusy(task !== undefined);
    if (!task && this.follower?.waiting && !this.follower.running) this.follower.next();
    if (!task || this.leader?.running) return;
    [this.running, this.waiting] = [task, undefined];
    const name = moduleFor(task.job);
    const worker = this.worker && this.module === name ? this.worker : this.spawn(name);
    sharedModule(name).then(
      (module) => worker.postMessage({ module, job: task.job, args: task.args } satisfies Request),
      () => this.strand(worker, name),
    );
  }

  private spawn(module: Module): Worker {
    this.worker?.terminate();
    const worker = new Worker("worker.js", { type: "module" });
    worker.onmessage = ({ data }: MessageEvent<Reply>) => this.finish(worker, data);
    worker.onerror = () => this.strand(worker, "worker.js");
    [this.worker, this.module] = [worker, module];
    return worker;
  }

  private finish(worker: Worker, reply: Reply): void {
    if (worker !== this.worker) return;
    const task = this.waiting ? undefined : this.running;
    // A failure may leave the WebAssembly's memory in any state.
    if ("failure" in reply) this.restart();
    else this.next();
    task?.deliver(
      "failure" in reply ? failure(`the compiler could not run: ${reply.failure}`) : reply.answer,
    );
  }

  /** The task is tried again when it is next asked, or when the network or the user says so. */
  private strand(worker: Worker, file: string): void {
    if (worker !== this.worker) return;
    const task = this.waiting ? undefined : this.running;
    this.restart();
    if (!task) return;
    [this.stranded, this.question] = [task, ""];
    task.deliver(failure(`\`${file}\` could not be loaded; the network may be down`, UNLOADED));
  }
}

function failure(message: string, code = ""): Answer<never> {
  return { value: null, diagnostics: [{ ...fault(message), code }] };
}
