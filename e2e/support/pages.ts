import type { Locator, Page } from 'playwright-core';
import { accountsOf, PASSWORD } from './accounts.js';
import type { Site } from './site.js';

export const button = (within: Page | Locator, name: string) =>
  within.getByRole('button', { name, exact: true });
export const rowOf = (page: Page, name: string | RegExp) =>
  page.getByRole('row').filter({ has: page.getByRole('rowheader', { name }) });
export const sees = (page: Page, text: string | RegExp) => page.getByText(text).first().waitFor();
export const follow = (page: Page, name: string) =>
  page.getByRole('link', { name, exact: true }).click();

export async function confirm(page: Page, name: string) {
  await button(page.getByRole('dialog'), name).click();
  await page.locator('dialog').waitFor({ state: 'detached' });
}

export async function signIn(site: Site, page: Page, email: string) {
  const data = { email, password: PASSWORD };
  const reply = await page.request.post('/api/v1/auth/sign-in', {
    data,
    headers: { origin: site.url },
  });
  expect(reply.ok()).toBe(true);
}

export async function signInAsNewAdmin(site: Site, page: Page) {
  const { member, change } = accountsOf(() => site);
  const { email } = await member();
  await change(email, { isAdmin: true });
  await signIn(site, page, email);
}
