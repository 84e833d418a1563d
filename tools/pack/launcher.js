#!/usr/bin/env node
// @ts-check
// Runs the binary that npm installed for this system, with the same streams, signals and exit status.
const { spawn } = require("node:child_process");
const { signals } = require("node:os").constants;

const name = `@shadowscan/${process.platform}-${process.arch}`;

/** @type {(problem: string) => never} */
const fail = (problem) => {
  console.error(`shadowscan: ${problem}`);
  process.exit(2);
};

/** @returns {string} */
function program() {
  try {
    return require.resolve(`${name}/shadowscan${process.platform === "win32" ? ".exe" : ""}`);
  } catch {
    fail(`the package ${name} is missing; install it, or install again without --omit=optional`);
  }
}

const child = spawn(program(), process.argv.slice(2), { stdio: "inherit" });
process.on("SIGINT", () => child.kill("SIGINT"));
process.on("SIGTERM", () => child.kill("SIGTERM"));
child.on("error", (error) => fail(error.message));
child.on("exit", (status, signal) => process.exit(signal ? 128 + signals[signal] : status));
