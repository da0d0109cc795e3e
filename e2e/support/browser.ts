import axe from 'axe-core';
import { chromium, type Browser, type BrowserContextOptions, type Page } from 'playwright-core';
import { findProgram } from './find-program.js';
import type { Site } from './site.js';

const executablePath =
  process.env.HOLDOUT_TEST_BROWSER ?? findProgram('chromium', 'chromium-browser', 'google-chrome');

/** Without a browser these tests are reported as skipped, except in CI, where they fail. */
export const inBrowser = executablePath || process.env.CI ? describe : describe.skip;

let browser: Promise<Browser> | undefined;
let faults: string[] = [];

afterAll(async () => (await browser)?.close());

/** Whatever a test does, the console shows no error and no other host is asked for anything. */
afterEach(() => {
  const seen = faults;
  faults = [];
  expect(seen).toEqual([]);
});

/** Expects console errors with this text, so that they do not fail the test. */
export function expectConsoleError(text: string) {
  const others = faults.filter((fault) => !fault.includes(text));
  expect(others.length).toBeLessThan(faults.length);
  faults = others;
}

export const expectRefusal = (status: number) => expectConsoleError(`status of ${status}`);

/** A tab of a browser that has no cookies. It may reach the site, and the test's `otherOrigins`. */
export async function openTab(
  site: Site,
  options: BrowserContextOptions = {},
  otherOrigins: string[] = [],
) {
  if (!executablePath)
    throw new Error('Install Chromium, or set HOLDOUT_TEST_BROWSER to its path.');
  browser ??= chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
  const context = await (await browser).newContext({ baseURL: site.url, ...options });
  const page = await context.newPage();
  page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
  page.on('pageerror', (error) => faults.push(String(error)));
  await context.route(
    (url) => ![site.url, ...otherOrigins].includes(url.origin),
    (route) => (faults.push(`Asked for ${route.request().url()}`), route.abort()),
  );
  return page;
}

/** Waits until nothing is loading, and then runs axe in the light and the dark colour scheme. */
export async function expectAccessible(page: Page) {
  await page.locator('h1, [role=alert]').first().waitFor();
  await page.locator('.loading').first().waitFor({ state: 'detached' });
  await page.evaluate(`window.axe || (() => { ${axe.source} })()`);
  for (const colorScheme of ['dark', 'light'] as const) {
    await page.emulateMedia({ colorScheme });
    const only =
      colorScheme === 'dark' ? { runOnly: ['color-contrast', 'link-in-text-block'] } : {};
    const options = JSON.stringify({ ...only, preload: false, resultTypes: ['violations'] });
    const { violations } = await page.evaluate<axe.AxeResults>(`axe.run(${options})`);
    const serious = violations.filter(
      ({ impact }) => impact === 'serious' || impact === 'critical',
    );
    expect(serious.map(({ id, nodes }) => `${id} at ${page.url()}: ${nodes[0].html}`)).toEqual([]);
  }
  expect(
    await page.evaluate('document.documentElement.scrollWidth - innerWidth'),
  ).toBeLessThanOrEqual(0);
}

/** The text of each cell of a table's body, by row. */
export async function rowsOf(page: Page, table: string) {
  const rows = page.getByRole('region', { name: table, exact: true }).locator('tbody tr');
  await rows.first().waitFor();
  // Read all cells in one step, since the table may change meanwhile.
  const texts: string[][] = await rows.evaluateAll((all: any[]) =>
    all.map((row) => [...row.cells].map((cell) => cell.innerText)),
  );
  return texts.map((row) => row.map((cell) => cell.replace(/\s+/g, ' ').trim()));
}
