import { readFileSync } from 'node:fs';
import { PDF, PNG } from '../test/files/samples';
import { expect } from './support/fixtures';
import { test } from './support/widget';

for (const [who, sourceId] of [
  ['a customer', 'customer-1'],
  ['a visitor', null],
] as const) {
  test(`${who} attaches files in the widget, on another site`, async ({ page, embed, widget, model }) => {
    await embed({ sourceId });
    await widget.open();
    const choosing = page.waitForEvent('filechooser');
    await widget.frame.getByRole('button', { name: 'Attach files' }).click();
    await (
      await choosing
    ).setFiles([
      { name: 'damage.png', mimeType: 'image/png', buffer: PNG },
      { name: '收據.pdf', mimeType: 'application/pdf', buffer: PDF },
    ]);
    await expect(widget.frame.getByRole('listitem').locator('img')).toHaveJSProperty('naturalWidth', 1);
    await widget.say('It arrived like this');
    await expect(widget.replies).toContainText('It arrived like this');
    expect(model.requests[0]!.turns[0]!.text).toContain('damage.png');
    await expect(widget.questions.locator('img')).toHaveJSProperty('naturalWidth', 1);

    const saving = page.waitForEvent('download');
    await widget.questions.getByRole('button', { name: '收據.pdf' }).click();
    expect(readFileSync(await (await saving).path())).toEqual(PDF);
    await expect(widget.composer).toBeVisible();
  });
}
