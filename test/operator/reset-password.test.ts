import { expect, test } from 'vitest';
import { signIn } from '../members/people';
import { ADMIN } from '../support/rest-client';
import { closedAfterTest } from '../support/suite';
import { newPlace } from './place';

test('the new password signs in on a running server, and the old session is over', async () => {
  const place = await newPlace();
  const instance = closedAfterTest(await place.start());
  const browser = await signIn(instance);
  expect(await place.refusal(['reset-password', 'nobody@example.com'])).toMatch(/no account with the email/);
  const [, password] = /^ {2}(\S+)$/m.exec(await place.succeed(['reset-password', ` ${ADMIN.email} `]))!;

  await expect(browser.console().viewer.get()).rejects.toMatchObject({ code: 'UNAUTHORIZED' });
  await expect(signIn(instance)).rejects.toMatchObject({ code: 'UNAUTHORIZED' });
  expect(await (await signIn(instance, ADMIN.email, password)).console().viewer.get()).toMatchObject({
    email: ADMIN.email,
  });
}, 120_000);
