/** The server scenarios, and single checks, that the gateway is not meant to pass, by reason. */
const BY_REASON = {
  'The gateway does not declare prompts.': [
    'prompts-list',
    'prompts-get-simple',
    'prompts-get-with-args',
    'prompts-get-embedded-resource',
    'prompts-get-with-image',
    'input-required-result-non-tool-request',
    'sep-2549-prompts-list-caching-hints',
  ],
  'The gateway does not declare completions.': ['completion-complete'],
  'The gateway does not declare logging.': ['logging-set-level', 'tools-call-with-logging'],
  'The gateway does not declare subscriptions.': ['resources-subscribe', 'resources-unsubscribe'],
  'It reads a test:// resource. The gateway serves only ui:// cards, since no allowlist covers other resources.':
    ['resources-read-text', 'resources-read-binary', 'resources-templates-read'],
  "It takes sampling or roots. Patchbay lets no server use a client's model or see its folders.": [
    'tools-call-sampling',
    'input-required-result-basic-sampling',
    'input-required-result-basic-list-roots',
    'input-required-result-multiple-input-requests',
    'input-required-result-capability-check',
    'sep-2575-server-rejects-undeclared-capability',
    'sep-2575-missing-capability-http-400',
  ],
};

export const LEFT_OUT = new Map(
  Object.entries(BY_REASON).flatMap(([reason, names]) => names.map((name) => [name, reason])),
);
