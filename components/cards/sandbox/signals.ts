/** What the injected script tells the host. A card can send these too, so none of them grants anything. */
export const SIGNALS = {
  escape: 'patchbay/escape',
  blocked: 'patchbay/blocked',
  link: 'patchbay/link',
  loaded: 'patchbay/loaded',
  focused: 'patchbay/focused',
  error: 'patchbay/error',
  /** The card has had its time to draw. Sent again if a blank one draws after all. */
  settled: 'patchbay/settled',
} as const;
