#!/usr/bin/env -S node --no-warnings --no-turbo-fast-api-calls
// Runs a WebAssembly program under Node, with the current folder: run.mjs PROGRAM [ARGUMENT]...
// With fast API calls, Node 20 may crash when it collects garbage during a call to WASI.
import { readFile } from "node:fs/promises";
import { argv, env, exit } from "node:process";
import { WASI } from "node:wasi";

const args = argv.slice(2);
const wasi = new WASI({ version: "preview1", args, env, preopens: { ".": "." } });
const program = await WebAssembly.compile(await readFile(args[0] ?? ""));
exit(
  wasi.start(await WebAssembly.instantiate(program, { wasi_snapshot_preview1: wasi.wasiImport })),
);
