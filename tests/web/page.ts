// The parts of the page, found as a person finds them: by role and by name.
import type { Locator, Page } from "playwright-core";

export const button = (within: Page | Locator, name: string) =>
  within.getByRole("button", { name, exact: true });
export const field = (within: Page | Locator, name: string) =>
  within.getByLabel(name, { exact: true });
export const region = (page: Page, name: string) => page.getByRole("region", { name, exact: true });
export const rows = (page: Page) => page.getByRole("listbox").getByRole("option");
export const names = (page: Page) => rows(page).locator("strong").allTextContents();
export const entries = (page: Page) => region(page, "Events").getByRole("listitem");
export const timer = (page: Page) => page.getByRole("timer").textContent();
export const fragment = (page: Page) => new URL(page.url()).hash;

/** Waits until some element in `within` shows the text. */
export const shows = (within: Page | Locator, text: string | RegExp) =>
  within.getByText(text).first().waitFor();

/** Gives the value beside a label of the inspector. */
export function reading(page: Page, name: string): Promise<string | null> {
  return region(page, "Details").locator(`dt:text-is("${name}") + dd`).textContent();
}

export async function enter(input: Locator, text: string): Promise<void> {
  await input.fill(text);
  await input.press("Enter");
}

export async function drop(page: Page, name: string, content: Buffer | string): Promise<void> {
  const bytes = [...Buffer.from(content)];
  await page.evaluate(
    (file) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(file.bytes)], file.name));
      for (const type of ["dragover", "drop"]) {
        document.body.dispatchEvent(
          new DragEvent(type, { dataTransfer, bubbles: true, cancelable: true }),
        );
      }
    },
    { name, bytes },
  );
}

export async function download(page: Page, link: string): Promise<{ name: string; text: string }> {
  const [file] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("link", { name: link, exact: true }).click(),
  ]);
  let text = "";
  for await (const chunk of await file.createReadStream()) text += chunk;
  return { name: file.suggestedFilename(), text };
}

/** A launch into a circular orbit of Kerbin. */
export function probe(id: string, name?: string, altitude = 100e3) {
  return {
    id,
    name,
    design: { parts: [{ mass: 1200, shape: { type: "sphere", radius: 1 } }] },
    orbit: { body: "Kerbin", altitude },
  };
}
