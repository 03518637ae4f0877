'use client';

import { useEffect } from 'react';
import { HAND_OVER_CHANNEL, type HandOver, type Receipt } from './hand-over';

/** Gives the code to the chat that opened this popup, and closes once that has it. */
export function HandOverCode({ state, code }: Omit<HandOver, 'type'>): null {
  useEffect(() => {
    const message: HandOver = { type: 'patchbay:code', state, code };
    const channel = new BroadcastChannel(HAND_OVER_CHANNEL);
    function closeOnReceipt({ origin, data }: MessageEvent<Receipt | HandOver | null>): void {
      if (origin === location.origin && data?.type === 'patchbay:received' && data.state === state)
        window.close();
    }
    channel.addEventListener('message', closeOnReceipt);
    addEventListener('message', closeOnReceipt);
    const opener = window.opener as Window | null;
    if (opener) opener.postMessage(message, location.origin);
    else channel.postMessage(message);
    return () => {
      removeEventListener('message', closeOnReceipt);
      channel.close();
    };
  }, [state, code]);
  return null;
}
