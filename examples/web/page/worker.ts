// Runs the page's programs off its thread. A job runs its program afresh, but a search goes to an
// engine that lives on, and that thinks in steps so that the next message can stop it.
import { Process } from "./wasi";

export interface Job {
  id: number;
  program: WebAssembly.Module;
  args: string[];
  input: Uint8Array;
  isSearch: boolean;
}

/** Each line of output as it is printed, and then the end. */
export type Report = { id: number } & ({ line: string } | { failed: boolean; complaints: string });

let engine: { process: Process; name: string } | undefined;
let searching: number | undefined;
const turns = new MessageChannel();

function report(message: Report): void {
  postMessage(message);
}

/** `work` returns whether it has more to do. */
function attempt(id: number, process: Process, work: () => unknown): boolean {
  let failed = false;
  try {
    if (work()) return true;
  } catch (thrown) {
    failed = true;
    process.complaints ||= String(thrown);
    if (process === engine?.process) engine = undefined;
  }
  report({ id, failed, complaints: process.complaints });
  return false;
}

function step(stops: boolean): void {
  const process = engine?.process;
  if (!process || searching === undefined) return;
  if (!attempt(searching, process, () => process.call("step", Number(stops))))
    searching = undefined;
  else if (stops) step(stops);
  else turns.port2.postMessage(searching);
}

function search({ id, program, args, input }: Job): void {
  const isNew = engine?.name !== args.join();
  const onLine = (line: string): void => {
    report({ id: searching ?? 0, line });
  };
  if (!engine || isNew) engine = { process: new Process(program, args, onLine), name: args.join() };
  const { process } = engine;
  const begin = (): boolean => {
    if (isNew) process.run();
    process.input = input;
    process.call("begin");
    return true;
  };
  searching = attempt(id, process, begin) ? id : undefined;
  step(false);
}

turns.port1.onmessage = ({ data }): void => {
  if (data === searching) step(false);
};

onmessage = ({ data: job }: MessageEvent<Job | "stop">): void => {
  step(true);
  if (job === "stop") return;
  if (job.isSearch) {
    search(job);
    return;
  }
  const process = new Process(job.program, job.args, (line) => {
    report({ id: job.id, line });
  });
  process.input = job.input;
  attempt(job.id, process, process.run.bind(process));
};
