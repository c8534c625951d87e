// The page's side of a worker.
import type { Job, Report } from "./worker";

interface Options<T> {
  input?: Uint8Array;
  isSearch?: boolean;
  onLine?: (line: T) => void;
  onNote?: (note: string) => void;
}

/** Trying again may mend it. */
export class DownloadError extends Error {}

const compiled = new Map<string, Promise<WebAssembly.Module>>();

async function download(name: string): Promise<WebAssembly.Module> {
  try {
    const response = await fetch(`${name}.wasm`);
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    return await WebAssembly.compile(await response.arrayBuffer());
  } catch (cause) {
    compiled.delete(name);
    throw new DownloadError(`cannot load ${name}.wasm: ${(cause as Error).message}`, { cause });
  }
}

function compile(name: string): Promise<WebAssembly.Module> {
  const program = compiled.get(name) ?? download(name);
  compiled.set(name, program);
  return program;
}

/** The first complaint, without the program's name. */
function messageIn(complaints: string): string {
  return complaints.replace(/^[\w-]+: (move \d+ of --moves: )?/, "").split("\n")[0] ?? "";
}

/** Runs programs in turn. */
export class Runner {
  private worker: Worker | undefined;
  private readonly jobs = new Map<
    number,
    { hear(report: Report): void; fail(error: Error): void }
  >();
  private lastId = 0;
  private stops = 0;

  /** Gives the program's lines of output, or fails with its complaint. */
  async run(name: string, args: string[], options: Options<string> = {}): Promise<string[]> {
    const stops = this.stops;
    const { input = new Uint8Array(), isSearch = false } = options;
    const program = await compile(name);
    const job: Job = { id: ++this.lastId, program, args: [name, ...args], input, isSearch };
    return new Promise((resolve, fail) => {
      if (stops !== this.stops) return;
      const lines: string[] = [];
      const hear = (report: Report): void => {
        if ("line" in report) {
          lines.push(report.line);
          options.onLine?.(report.line);
          return;
        }
        this.jobs.delete(job.id);
        if (report.failed) fail(new Error(messageIn(report.complaints)));
        else if (report.complaints) options.onNote?.(messageIn(report.complaints));
        resolve(lines);
      };
      this.jobs.set(job.id, { hear, fail });
      (this.worker ??= this.start()).postMessage(job);
    });
  }

  /** The same for a program that prints JSON. */
  async ask<T>(name: string, args: string[], options: Options<T> = {}): Promise<T[]> {
    const values: T[] = [];
    const onLine = (line: string): void => {
      const value = JSON.parse(line) as T;
      values.push(value);
      options.onLine?.(value);
    };
    await this.run(name, args, { ...options, onLine });
    return values;
  }

  /** Ends a search, which then gives its best line so far. */
  hurry(): void {
    this.worker?.postMessage("stop");
  }

  /** Ends all that is running or waiting, whose promises never settle. An engine lives on. */
  stop(how: "gently" | "by force"): void {
    this.stops++;
    if (this.jobs.size === 0) return;
    this.jobs.clear();
    this.hurry();
    if (how === "gently") return;
    this.worker?.terminate();
    this.worker = undefined;
  }

  private start(): Worker {
    const worker = new Worker("worker.js");
    worker.onmessage = ({ data }: MessageEvent<Report>): void => {
      this.jobs.get(data.id)?.hear(data);
    };
    worker.onerror = (): void => {
      this.worker = undefined;
      for (const job of this.jobs.values()) job.fail(new DownloadError("cannot load worker.js"));
      this.jobs.clear();
    };
    return worker;
  }
}

/** The one engine, which both playing and analysing use. */
export const thinker = new Runner();

/** For questions that take a moment, and are never stopped. */
export const quick = new Runner();

/** The last of a program's answers. */
export function last<T>(values: T[]): T {
  const value = values.at(-1);
  if (value === undefined) throw new Error("the program gave no answer");
  return value;
}
