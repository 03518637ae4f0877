// The picker of allowed tools in Chromium: from a key or a click to the end of the frame that shows it.
import assert from 'node:assert/strict';
import { chromium, expect } from '@playwright/test';
import { findChromium } from '../scripts/steps/chromium.mjs';
import { percentile } from './support/measure.mjs';
import { signIn, startPatchbay } from './support/processes.mjs';
import { heading, row } from './support/report.mjs';
import { addTool } from './support/setup.mjs';

/** @typedef {import('@playwright/test').Page} Page */
/** @typedef {{act: () => Promise<unknown>, check: () => Promise<unknown>}} Step */

const SERVER_TOOLS = 5000;
const TWO_FRAMES_MS = 2000 / 60;
const ROUNDS = 3;

/** Runs in the page. Answers the time until the next input is painted, and until the last change that follows it is. */
function watchInput() {
  const painted = async () => {
    await new Promise(requestAnimationFrame);
    await new Promise((resolve) => setTimeout(resolve));
    return performance.now();
  };
  /** @param {Event} event */
  const timesOf = async ({ timeStamp }) => {
    const first = painted();
    let last = first;
    const changes = new MutationObserver(() => {
      last = painted();
    });
    changes.observe(document.body, { subtree: true, childList: true, characterData: true });
    // Until the page has been still for a while.
    for (let seen; seen !== last; await new Promise((resolve) => setTimeout(resolve, 100))) seen = last;
    changes.disconnect();
    return { echo: (await first) - timeStamp, settled: (await last) - timeStamp };
  };
  const input = new Promise((resolve) => {
    for (const type of ['keydown', 'click']) addEventListener(type, resolve, { capture: true, once: true });
  });
  return { times: input.then(timesOf) };
}

/** @type {(page: Page, steps: Step[]) => Promise<{echo: number[], settled: number[]}>} */
async function measure(page, steps) {
  const all = [];
  for (let round = 0; round < ROUNDS; round++) {
    for (const { act, check } of steps) {
      const watch = await page.evaluateHandle(watchInput);
      await act();
      all.push(await watch.evaluate(({ times }) => times));
      await check();
    }
  }
  return { echo: all.map(({ echo }) => echo), settled: all.map(({ settled }) => settled) };
}

/** @type {(name: string, times: number[]) => void} */
function report(name, times) {
  row(`${name}, p50`, percentile(times), 'two frames', TWO_FRAMES_MS, 'ms', { atMost: 1 });
  row('The same, p90', percentile(times, 0.9), 'two frames', TWO_FRAMES_MS, 'ms', { atMost: 1 });
}

/** @param {Page} page */
async function typing(page) {
  const box = page.getByRole('searchbox');
  const rows = page.locator('li:has([data-column=name])');
  const text = 'g_499';
  const keys = [...text.split(''), ...text.split('').fill('Backspace')];
  await box.focus();
  const { echo, settled } = await measure(
    page,
    keys.map((key, index) => {
      const typed = text.slice(0, text.length - Math.abs(text.length - index - 1));
      return {
        act: () => page.keyboard.press(key),
        async check() {
          await expect(box).toHaveValue(typed);
          assert.ok(
            (await rows.allTextContents()).every((shown) => shown.includes(typed)),
            'The list has not followed.',
          );
        },
      };
    }),
  );
  report('A key, until it shows', echo);
  report('A key, until the list has followed', settled);
}

/** @type {(page: Page, name: string, box: import('@playwright/test').Locator) => Promise<void>} */
async function ticking(page, name, box) {
  const was = await box.isChecked();
  const steps = [!was, was].map((checked) => ({
    act: () => box.click(),
    check: () => expect(box).toBeChecked({ checked }),
  }));
  report(name, (await measure(page, [...steps, ...steps])).settled);
}

/** @param {import('./support/setup.mjs').Upstream} upstream */
export async function run(upstream) {
  heading('The picker, with 5,000 server tools');
  const patchbay = await startPatchbay();
  const tool = await addTool(patchbay, `${upstream.url}/mcp?tools=${SERVER_TOOLS}`);
  const browser = await chromium.launch({
    executablePath: await findChromium(),
    args: ['--disable-background-networking', '--disable-component-update', '--disable-quic'],
  });
  const page = await browser.newPage({ extraHTTPHeaders: { cookie: await signIn(patchbay.url) } });
  await page.goto(`${patchbay.url}/tools/${tool.id}`);
  const ticks = page.locator('[data-column=tick]');
  await ticks.first().waitFor();

  await typing(page);
  await ticking(page, 'Ticking one', ticks.first());
  await ticking(page, 'Ticking a group of 2,500', page.locator('section [role=checkbox]').first());
  await browser.close();
  await patchbay.stop();
}
