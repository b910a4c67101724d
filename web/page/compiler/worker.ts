import { load } from "betza";
import { type Jobs, jobs } from "./jobs";

export interface Request {
  module: WebAssembly.Module;
  job: keyof Jobs;
  args: unknown[];
}

export type Reply = { answer: unknown } | { failure: string };

self.onmessage = async ({ data }: MessageEvent<Request>): Promise<void> => {
  let reply: Reply;
  try {
    await load(data.module);
    reply = { answer: Reflect.apply(jobs[data.job], undefined, data.args) };
  } catch (error) {
    reply = { failure: String(error) };
  }
  postMessage(reply);
};
