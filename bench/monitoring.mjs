// What traces cost the gateway.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { interleave } from './support/driver.mjs';
import { startPatchbay } from './support/processes.mjs';
import { heading, row } from './support/report.mjs';
import { addAgent, addTool } from './support/setup.mjs';

/** @param {import('./support/setup.mjs').Upstream} upstream */
export async function run(upstream) {
  heading('Traces');
  let exports = 0;
  const collector = createServer((request, response) => {
    exports++;
    request.resume().on('end', () => response.end());
  });
  await once(collector.listen(0, '127.0.0.1'), 'listening');
  const { port } = /** @type {import('node:net').AddressInfo} */ (collector.address());

  /** @param {number} share Of the traces that are recorded. With 0, traces are off. */
  async function start(share) {
    const patchbay = await startPatchbay(undefined, {
      OTEL_TRACES_EXPORTER: share ? 'otlp' : 'none',
      OTEL_EXPORTER_OTLP_TRACES_ENDPOINT: `http://127.0.0.1:${port}`,
      OTEL_TRACES_SAMPLER: 'parentbased_traceidratio',
      OTEL_TRACES_SAMPLER_ARG: String(share),
    });
    const { load } = await addAgent(patchbay, [await addTool(patchbay, `${upstream.url}/mcp`)]);
    return { load, stop: patchbay.stop };
  }
  const [off, some, all] = [await start(0), await start(0.01), await start(1)];
  const figures = await interleave(
    { off: off.load, some: some.load, all: all.load },
    { rounds: 5, warmUp: 4 },
  );
  assert.ok(exports > 0, 'No spans were exported.');
  row(
    'CPU per call, 1% of traces recorded',
    figures.some.cpuMicros,
    'traces off',
    figures.off.cpuMicros,
    'µs',
  );
  row('CPU per call, all traces recorded', figures.all.cpuMicros, 'traces off', figures.off.cpuMicros, 'µs');
  for (const { stop } of [off, some, all]) await stop();
  collector.close();
}
