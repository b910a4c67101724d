import type { Answer } from "betza";
import { fault } from "../findings";
import type { Jobs } from "./jobs";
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

let compiled: Promise<WebAssembly.Module> | undefined;

/** Compiled once for all workers. Streaming would need the host to know the type of the file. */
function sharedModule(): Promise<WebAssembly.Module> {
  compiled ??= fetch("betza.wasm").then(async (response) => {
    if (!response.ok) throw new Error(`betza.wasm: ${response.status} ${response.statusText}`);
    return WebAssembly.compile(await response.arrayBuffer());
  });
  return compiled;
}

/**
 * A worker that answers only the latest question. The compiler cannot be interrupted, so a worker
 * that dwells on an old question is replaced.
 */
export class Lane {
  private worker?: Worker;
  private running?: Task;
  private waiting?: Task;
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
  }

  /** Does nothing if this is the last question again. */
  ask<Job extends keyof Jobs>(
    job: Job,
    args: Parameters<Jobs[Job]>,
    deliver: (answer: ReturnType<Jobs[Job]>) => void,
  ): void {
    const question = JSON.stringify([job, args]);
    if (question === this.question) return;
    this.run(job, args, deliver);
    this.question = question;
  }

  /** As `ask`, whatever was asked before. */
  run<Job extends keyof Jobs>(
    job: Job,
    args: Parameters<Jobs[Job]>,
    deliver: (answer: ReturnType<Jobs[Job]>) => void,
  ): void {
    this.question = "";
    this.waiting = { job, args, deliver };
    this.setBusy(true);
    if (this.running) this.deadline ??= window.setTimeout(() => this.restart(), PATIENCE);
    else this.next();
  }

  /** Withdraws the last question, and ends the worker. */
  cancel(): void {
    this.question = "";
    this.waiting = undefined;
    this.restart();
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
    const worker = this.worker ?? this.spawn();
    sharedModule().then(
      (module) => worker.postMessage({ module, job: task.job, args: task.args } satisfies Request),
      (error) => this.finish(worker, { failure: String(error) }),
    );
  }

  private spawn(): Worker {
    const worker = new Worker("worker.js", { type: "module" });
    worker.onmessage = ({ data }: MessageEvent<Reply>) => this.finish(worker, data);
    worker.onerror = () => this.finish(worker, { failure: "its worker did not start" });
    this.worker = worker;
    return worker;
  }

  private finish(worker: Worker, reply: Reply): void {
    if (worker !== this.worker) return;
    const task = this.waiting ? undefined : this.running;
    // A failure may leave the WebAssembly's memory in any state.
    if ("failure" in reply) this.restart();
    else this.next();
    task?.deliver("failure" in reply ? failure(reply.failure) : reply.answer);
  }
}

function failure(reason: string): Answer<never> {
  return { value: null, diagnostics: [fault(`the compiler could not run: ${reason}`)] };
}
