/** @typedef {{atLeast: number} | {atMost: number}} Target A bound on the ratio. */

/** @param {string} title */
export function heading(title) {
  console.log(
    `\n### ${title}\n\n| Measure | Patchbay | Against | That | Ratio | Target |\n|---|--:|---|--:|--:|---|`,
  );
}

/** @type {(name: string, measured: number, against: string, baseline: number, unit: string, target?: Target) => void} */
export function row(name, measured, against, baseline, unit, target) {
  const shown = (/** @type {number} */ value) =>
    `${value.toLocaleString('en', { maximumFractionDigits: value < 10 ? 2 : value < 100 ? 1 : 0 })} ${unit}`.trim();
  const ratio = measured / baseline;
  const isMet = target && ('atLeast' in target ? ratio >= target.atLeast : ratio <= target.atMost);
  const bound =
    target && ('atLeast' in target ? `≥ ${target.atLeast}` : `≤ ${Number(target.atMost.toFixed(2))}`);
  const verdict = target ? `${bound}: ${isMet ? 'met' : '**missed**'}` : '';
  console.log(
    `| ${name} | ${shown(measured)} | ${against} | ${shown(baseline)} | ${ratio.toFixed(2)} | ${verdict} |`,
  );
}
