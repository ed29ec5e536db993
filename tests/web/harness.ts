// A service and a headless Chromium for one suite. Every visit is watched: a test fails if its page
// throws, logs an error, breaks the Content-Security-Policy or asks anything of another site.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { basename, delimiter, join } from "node:path";
import { after, type TestContext } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium, type Browser, type Page } from "playwright-core";
import { Service, type ServiceOptions } from "./service";

export { SOURCE_DIR } from "./service";

const PATIENCE_MS = 60_000;
const DESKTOP = { viewport: { width: 1440, height: 900 } };
const PHONE = { viewport: { width: 390, height: 844 }, isMobile: true, hasTouch: true };

export interface VisitOptions {
  phone?: boolean;
  /** The test provokes failed requests, each of which Chromium logs as an error. */
  refusals?: boolean;
  /** Runs before the page loads. */
  prepare?: (page: Page) => Promise<unknown>;
}

function launchBrowser(home: string): Promise<Browser> {
  const onPath = (process.env.PATH ?? "").split(delimiter).map((each) => join(each, "chromium"));
  const executablePath = process.env.CHROMIUM ?? onPath.find((each) => existsSync(each));
  assert.ok(executablePath, "chromium is not on the PATH: install it, or set CHROMIUM");
  // WebGL runs in software, and no name is ever looked up.
  const args = [
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    "--disable-gpu-compositing",
    "--disable-quic",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
  ];
  // Chromium does not start without a home that it can write to, whatever its profile.
  const env = { ...process.env, HOME: home, XDG_CONFIG_HOME: home, XDG_CACHE_HOME: home };
  return chromium.launch({ executablePath, args, env });
}

function watch(page: Page, origin: string, options: VisitOptions): string[] {
  const faults: string[] = [];
  page.on("pageerror", (error) => faults.push(error.stack ?? error.message));
  page.on("console", (message) => {
    const isExpected = options.refusals && message.text().startsWith("Failed to load resource");
    if (message.type() === "error" && !isExpected) {
      faults.push(`${message.text()} (${message.location().url})`);
    }
  });
  page.on("request", (request) => {
    if (new URL(request.url()).origin !== origin) faults.push(`asked for ${request.url()}`);
  });
  return faults;
}

export class Site extends Service {
  browser!: Browser;

  /** Opens the page in a fresh profile, which closes with the test. */
  async visit(t: TestContext, fragment = "", options: VisitOptions = {}): Promise<Page> {
    const context = await this.browser.newContext(options.phone ? PHONE : DESKTOP);
    context.setDefaultTimeout(Number(process.env.VESSELD_PATIENCE_MS ?? PATIENCE_MS));
    const page = await context.newPage();
    const faults = watch(page, this.url, options);
    t.after(async () => {
      await context.close();
      assert.deepEqual(faults, []);
    });
    const bundle = process.env.VESSELD_WEB;
    if (bundle) {
      await page.route("**/assets/*", (route) =>
        route.fulfill({ path: join(bundle, basename(route.request().url())) }),
      );
    }
    await options.prepare?.(page);
    await page.goto(`${this.url}/${fragment}`);
    return page;
  }
}

export async function openSite(options: ServiceOptions = {}): Promise<Site> {
  const site = new Site(options);
  [site.browser] = await Promise.all([launchBrowser(site.folder), site.start()]);
  after(() => site.browser.close().finally(() => site.remove()));
  return site;
}

/** Waits until `read` gives `expected`, or text that matches it. */
export async function eventually(read: () => unknown, expected: unknown): Promise<void> {
  const deadline = Date.now() + Number(process.env.VESSELD_PATIENCE_MS ?? PATIENCE_MS);
  for (;;) {
    try {
      // What is read may go from the page meanwhile, so a failure to read is tried again too.
      const value = await read();
      return expected instanceof RegExp
        ? assert.match(String(value), expected)
        : assert.deepEqual(value, expected);
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
    await sleep(50);
  }
}
