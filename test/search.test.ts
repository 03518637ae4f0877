import { expect, test } from 'vitest';
import { addFixture, sharedInstance } from './support/suite';

const instance = sharedInstance();
const NAMES = ['a_b', 'a%b', 'a\\b', 'axb', "a'b"];

test('a search takes %, _ and a backslash as the characters that they are', async () => {
  for (const name of NAMES) await (await addFixture(instance, [{ name }], { displayName: name })).call(name);
  for (const name of NAMES) {
    const found = async (list: string) =>
      (await instance.api.get(`${list}?${new URLSearchParams({ search: name.toUpperCase() })}`)).body;
    expect(await found('/tools')).toMatchObject({ count: 1, results: [{ displayName: name }] });
    expect(await found('/executions')).toMatchObject({ count: 1, results: [{ serverToolName: name }] });
    expect(
      (await found('/audit-events')).results.filter(({ action }: any) => action === 'tool.created'),
    ).toMatchObject([{ details: { name } }]);
  }
});
