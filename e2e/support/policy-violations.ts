import { expect, type Browser, type BrowserContext } from '@playwright/test';

const MARK = 'CSP violation: ';

function reportViolations(mark: string) {
  // Only a card's sandbox has no origin. Blocking is its job, and the cards' own tests check it.
  if (origin === 'null') return;
  addEventListener('securitypolicyviolation', (event) => {
    const where = `${event.sourceFile}:${event.lineNumber}:${event.columnNumber}`;
    // oxlint-disable-next-line no-console -- how a page tells the test
    console.debug(
      `${mark}${event.effectiveDirective} blocked ${event.blockedURI} on ${location.href} (${where})`,
    );
  });
}

/** Fails a test for any violation, in any page, popup or frame. A test that provokes one takes it off the list. */
export async function policyViolations(
  { browser }: { browser: Browser },
  provide: (violations: string[]) => Promise<void>,
) {
  const violations: string[] = [];
  const watch = (context: BrowserContext) => {
    context.on('console', (message) => message.text().startsWith(MARK) && violations.push(message.text()));
    return context.addInitScript(reportViolations, MARK);
  };
  browser.on('context', watch);
  await provide(violations);
  browser.off('context', watch);
  expect(violations).toEqual([]);
}
