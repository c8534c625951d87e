// The page's side of a worker.
import type { Job, Report } from "./worker";

interface Options<T> {
  input?: Uint8Array;
  onLine?: (line: T) => void;
  onNote?: (note: string) => void;
}

const compiled = new Map<string, Promise<WebAssembly.Module>>();

async function download(name: string): Promise<WebAssembly.Module> {
  try {
    const response = await fetch(`${name}.wasm`);
    if (!response.ok) throw new Error(response.statusText);
    return await WebAssembly.compile(await response.arrayBuffer());
  } catch (cause) {
    compiled.delete(name);
    throw new Error(`cannot load ${name}.wasm: ${(cause as Error).message}`, { cause });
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
  private listeners: ((report: Report) => void)[] = [];
  private stops = 0;

  /** Gives the program's lines of output, or fails with its complaint. */
  async run(name: string, args: string[], options: Options<string> = {}): Promise<string[]> {
    const stops = this.stops;
    const job: Job = {
      program: await compile(name),
      args: [name, ...args],
      input: options.input ?? new Uint8Array(),
    };
    return new Promise((resolve, reject) => {
      if (stops !== this.stops) return;
      const lines: string[] = [];
      this.listeners.push((report) => {
        if ("line" in report) {
          lines.push(report.line);
          options.onLine?.(report.line);
          return;
        }
        this.listeners.shift();
        if (report.status !== 0) reject(new Error(messageIn(report.complaints)));
        else if (report.complaints) options.onNote?.(messageIn(report.complaints));
        resolve(lines);
      });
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

  /** Ends all that is running or waiting. Its promises never settle. */
  stop(): void {
    this.stops++;
    if (this.listeners.length === 0) return;
    this.worker?.terminate();
    this.worker = undefined;
    this.listeners = [];
  }

  private start(): Worker {
    const worker = new Worker("worker.js");
    worker.onmessage = ({ data }: MessageEvent<Report>): void => {
      if (worker === this.worker) this.listeners[0]?.(data);
    };
    worker.onerror = (): void => {
      this.worker = undefined;
      for (const listener of [...this.listeners]) {
        listener({ status: 1, complaints: "cannot load worker.js" });
      }
    };
    return worker;
  }
}

/** For questions that take a moment, and are never stopped. */
export const quick = new Runner();

/** The last of a program's answers. */
export function last<T>(values: T[]): T {
  const value = values.at(-1);
  if (value === undefined) throw new Error("the program gave no answer");
  return value;
}
