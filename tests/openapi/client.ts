// A service of the tests' own, each of whose replies is judged by the document that it serves.
import assert from "node:assert/strict";
import { mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { TestContext } from "node:test";
import { Service, SOURCE_DIR } from "../web/service";
import { Description } from "./description";
import { exchange, type Exchange, type Extras, type Watcher } from "./exchange";

export const GAME = "tests/data/ksp/game";
export const TOKENS = { admin: "an-example-of-an-admin-token", read: "an-example-of-a-read-token" };

export function sourcePath(name: string): string {
  return join(SOURCE_DIR, name);
}

export function sourceText(name: string): string {
  return readFileSync(sourcePath(name), "utf8");
}

export function bearer(token: string): Record<string, string> {
  return { Authorization: `Bearer ${token}` };
}

export class Client {
  private constructor(
    private readonly service: Service,
    readonly description: Description,
  ) {}

  /** The service has tokens and GameData, and ends with the test. */
  static async open(test: TestContext, flags: string[] = []): Promise<Client> {
    const service = new Service({
      flags: ["--gamedata", sourcePath(`${GAME}/GameData`), ...flags],
      tokens: Object.entries(TOKENS).map(([role, token]) => `${token} ${role}`),
    });
    test.after(() => service.remove());
    await service.start();
    return new Client(service, new Description(await service.call("GET", "/v1/openapi.json")));
  }

  /** Puts a file among the saves, all at once. By default it is the save of the released format. */
  plant(save: string, bytes = readFileSync(sourcePath("tests/fixtures/format-1.db"))): void {
    const { folder } = this.service;
    mkdirSync(join(folder, "data"), { recursive: true });
    writeFileSync(join(folder, save), bytes);
    renameSync(join(folder, save), join(folder, "data", `${save}.db`));
  }

  /** Asks as the admin, unless `extras` has another token. */
  async send(line: string, extras: Extras = {}, watch?: Watcher) {
    const sent = { ...bearer(TOKENS.admin), ...extras.sent };
    const done = await exchange(this.service.url, line, { ...extras, sent }, watch);
    this.description.judge(done);
    return done;
  }

  async expect(status: number, line: string, extras?: Extras): Promise<Exchange> {
    const done = await this.send(line, extras);
    assert.equal(done.status, status, `${line}: ${done.text}`);
    return done;
  }

  /** Makes a request that must succeed, and gives its reply's value. */
  async call(line: string, body?: unknown): Promise<any> {
    const done = await this.send(line, { body });
    assert.ok(done.status < 300, `${line}: ${done.text}`);
    return done.value;
  }
}
