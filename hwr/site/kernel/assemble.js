// Runs under Node: turns kernel.wat, which is WebAssembly text, into kernel.so.
import { readFileSync, writeFileSync } from "node:fs";
import loadWabt from "./wabt.cjs";

const HEADER = 8; // bytes before a module's first section

const { parseWat } = await loadWabt();
const parsed = parseWat("kernel.wat", readFileSync("kernel.wat"), { annotations: true });
parsed.validate();
const bytes = Buffer.from(parsed.toBinary({}).buffer);

// wabt writes the section "dylink.0" last, and Pyodide's loader wants it first. Three bytes stand
// before its name: the section's kind, its length, and the name's length.
const dylink = bytes.lastIndexOf("dylink.0") - 3;
const parts = [bytes.subarray(0, HEADER), bytes.subarray(dylink), bytes.subarray(HEADER, dylink)];
writeFileSync("kernel.so", Buffer.concat(parts));
