// A project outside the checkout, in which the packed package is installed.

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after } from "node:test";

export const project = mkdtempSync(join(tmpdir(), "betza-"));
after(() => rmSync(project, { recursive: true }));

export function run(program: string, ...args: string[]) {
  return execFileSync(program, args, { cwd: project, encoding: "utf8" });
}

writeFileSync(join(project, "package.json"), '{ "type": "module" }');
const archive = run("npm", "pack", "--silent", resolve("package")).trim();
run("npm", "install", "--offline", "--no-audit", `./${archive}`);
