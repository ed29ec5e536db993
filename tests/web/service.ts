// A `vesseld serve` of the tests' own, on a free port of 127.0.0.1, with a scratch data folder.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";

/** The suites run in the build's web folder, where tests/web is a link to the sources. */
export const SOURCE_DIR = resolve(realpathSync("tests/web"), "../..");
const BINARY = resolve("../vesseld");

export interface ServiceOptions {
  /** Of `vesseld serve`. The default is `--demo`. */
  flags?: string[];
  /** The lines of a token file. `call` uses the first token. */
  tokens?: string[];
}

export class Service {
  url = "";
  readonly folder = mkdtempSync(join(tmpdir(), "vesseld-web-"));
  private end = async () => {};

  constructor(private readonly options: ServiceOptions) {}

  /** After `stop`, it comes back at the same address with the same saves. */
  async start(): Promise<void> {
    const address = this.url ? new URL(this.url).host : "127.0.0.1:0";
    const flags = ["--data", join(this.folder, "data"), "--listen", address];
    if (this.options.tokens) {
      const file = join(this.folder, "tokens");
      writeFileSync(file, this.options.tokens.join("\n"), { mode: 0o600 });
      flags.push("--token-file", file);
    }
    const child = spawn(BINARY, ["serve", ...flags, ...(this.options.flags ?? ["--demo"])]);
    const exited = once(child, "exit");
    let complaints = "";
    child.stderr.on("data", (text) => (complaints += text));
    process.once("exit", () => child.kill());
    this.end = async () => {
      child.kill();
      await exited;
    };
    for await (const line of createInterface(child.stdout)) {
      const url = /listening on (\S+)/.exec(line)?.[1];
      if (url) return void (this.url = url);
    }
    assert.fail(`vesseld did not start: ${complaints}`);
  }

  stop(): Promise<void> {
    return this.end();
  }

  async remove(): Promise<void> {
    await this.stop();
    rmSync(this.folder, { recursive: true, maxRetries: 5 });
  }

  /** Makes a request that must succeed, and gives its JSON. */
  async call<Reply = any>(method: string, path: string, body?: unknown): Promise<Reply> {
    const token = this.options.tokens?.[0]?.split(" ")[0];
    const reply = await fetch(this.url + path, {
      method,
      headers: { Connection: "close", ...(token && { Authorization: `Bearer ${token}` }) },
      body: body === undefined ? undefined : JSON.stringify(body),
    });
    const text = await reply.text();
    assert.ok(reply.ok, `${method} ${path}: ${text}`);
    return text ? JSON.parse(text) : (undefined as Reply);
  }
}
