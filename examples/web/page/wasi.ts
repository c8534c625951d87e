// A WebAssembly program, with the little of WASI that the page's programs use.

const [OK, BAD_DESCRIPTOR, UNSUPPORTED] = [0, 8, 52];

class Exit extends Error {
  constructor(readonly status: number) {
    super();
  }
}

export class Process {
  complaints = "";
  /** What is left of its standard input. */
  input: Uint8Array = new Uint8Array();
  private exports: WebAssembly.Exports = {};
  private memory = new WebAssembly.Memory({ initial: 0 });
  private readonly decoder = new TextDecoder();
  private unfinishedLine = "";
  private readonly args: Uint8Array[];

  constructor(
    private readonly program: WebAssembly.Module,
    args: string[],
    private readonly onLine: (line: string) => void,
  ) {
    this.args = args.map((arg) => new TextEncoder().encode(`${arg}\0`));
  }

  /** Runs its `main`. */
  run(): void {
    const calls = this.systemCalls();
    for (const { name } of WebAssembly.Module.imports(this.program)) {
      calls[name] ??= () => UNSUPPORTED;
    }
    const { exports } = new WebAssembly.Instance(this.program, {
      wasi_snapshot_preview1: calls,
    });
    this.memory = exports.memory as WebAssembly.Memory;
    this.exports = exports;
    this.call("_start");
  }

  /** Calls a function that it exports. Throws if it exits with a failure. */
  call(name: string, ...values: number[]): number {
    try {
      return (this.exports[name] as (...values: number[]) => number)(...values);
    } catch (thrown) {
      if (!(thrown instanceof Exit)) this.complaints = String(thrown);
      if (!(thrown instanceof Exit) || thrown.status !== 0) throw thrown;
      return 0;
    }
  }

  private systemCalls(): Record<string, (...values: never[]) => number> {
    const argBytes = this.args.reduce((sum, arg) => sum + arg.length, 0);
    return {
      args_sizes_get: (count: number, size: number) =>
        this.put(count, this.args.length) | this.put(size, argBytes),
      args_get: (list: number, at: number) => this.putArgs(list, at),
      environ_sizes_get: (count: number, size: number) => this.put(count, 0) | this.put(size, 0),
      clock_time_get: (_clock: number, _precision: bigint, at: number) => {
        this.view().setBigUint64(at, BigInt(Math.round(performance.now() * 1e6)), true);
        return OK;
      },
      fd_prestat_get: () => BAD_DESCRIPTOR,
      fd_read: (_file: number, list: number, count: number, done: number) =>
        this.transfer(list, count, done, (bytes) => this.read(bytes)),
      fd_write: (file: number, list: number, count: number, done: number) =>
        this.transfer(list, count, done, (bytes) => this.write(file, bytes)),
      proc_exit: (status: number) => {
        throw new Exit(status);
      },
    };
  }

  private view(): DataView {
    return new DataView(this.memory.buffer);
  }

  private put(at: number, value: number): number {
    this.view().setUint32(at, value, true);
    return OK;
  }

  private putArgs(list: number, at: number): number {
    for (const [index, arg] of this.args.entries()) {
      this.put(list + 4 * index, at);
      new Uint8Array(this.memory.buffer).set(arg, at);
      at += arg.length;
    }
    return OK;
  }

  private transfer(
    list: number,
    count: number,
    done: number,
    move: (bytes: Uint8Array) => number,
  ): number {
    const word = (index: number): number => this.view().getUint32(list + 4 * index, true);
    let total = 0;
    for (let i = 0; i < count; i++) {
      total += move(new Uint8Array(this.memory.buffer, word(2 * i), word(2 * i + 1)));
    }
    return this.put(done, total);
  }

  private read(into: Uint8Array): number {
    const bytes = this.input.subarray(0, into.length);
    into.set(bytes);
    this.input = this.input.subarray(bytes.length);
    return bytes.length;
  }

  private write(file: number, bytes: Uint8Array): number {
    const text = this.decoder.decode(bytes, { stream: true });
    if (file === 2) {
      this.complaints += text;
      return bytes.length;
    }
    const [first = "", ...others] = text.split("\n");
    this.unfinishedLine += first;
    for (const next of others) {
      this.onLine(this.unfinishedLine);
      this.unfinishedLine = next;
    }
    return bytes.length;
  }
}
