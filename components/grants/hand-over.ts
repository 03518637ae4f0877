/** From the callback page to the window that opened it. `state` says which link the code is for. */
export interface HandOver {
  type: 'patchbay:code';
  state: string;
  code: string;
}

/** The answer to it, on which the callback page closes. */
export interface Receipt {
  type: 'patchbay:received';
  state: string;
}

/** For providers whose pages cut a popup off from its opener. Like the message, it reaches only this origin. */
export const HAND_OVER_CHANNEL = 'patchbay.oauth';
