import { useEffect, useEffectEvent, useRef, useState } from 'react';
import { HAND_OVER_CHANNEL, type HandOver, type Receipt } from './hand-over';

const POPUP_FEATURES = 'popup,width=520,height=720';

export interface Connect {
  /** `blocked`: the browser opened no popup, so offer `url` as a link. After `idle`, offer `CodeForm` too. */
  status: 'idle' | 'waiting' | 'blocked';
  /** The link that a code is awaited for. */
  url: string | null;
  /**
   * Call it within the click, or the browser blocks the popup. The link must have been made with
   * `handOver: 'popup'`. When the promise of one fails, so does this, and the popup closes.
   */
  open: (link: string | Promise<string>) => Promise<void>;
}

/** Signs in at the provider in a popup, and calls `onCode` with the one-time code that comes back from it. */
export function useConnect(onCode: (code: string) => unknown): Connect {
  const [{ status, url }, setProgress] = useState<Omit<Connect, 'open'>>({ status: 'idle', url: null });
  const popup = useRef<Window>(null);
  const receive = useEffectEvent(onCode);

  useEffect(() => {
    const state = url && new URL(url).searchParams.get('state');
    if (!state) return;
    const channel = new BroadcastChannel(HAND_OVER_CHANNEL);
    const listening = new AbortController();
    function onMessage({ origin, source, data }: MessageEvent<Partial<HandOver> | null>): void {
      const isAwaited = origin === location.origin && data?.type === 'patchbay:code' && data.state === state;
      if (!isAwaited || !state || typeof data.code !== 'string') return;
      listening.abort();
      // A channel does not reach from a frame on another site to a popup, so the answer goes the way the code came.
      const receipt: Receipt = { type: 'patchbay:received', state };
      if (source) source.postMessage(receipt, { targetOrigin: location.origin });
      else channel.postMessage(receipt);
      setProgress({ status: 'idle', url: null });
      receive(data.code);
    }
    addEventListener('message', onMessage, { signal: listening.signal });
    channel.addEventListener('message', onMessage, { signal: listening.signal });
    return () => {
      listening.abort();
      channel.close();
    };
  }, [url]);

  async function open(link: string | Promise<string>): Promise<void> {
    popup.current?.close();
    const opened = (popup.current = window.open('about:blank', '_blank', POPUP_FEATURES));
    try {
      const address = await link;
      setProgress({ status: opened ? 'waiting' : 'blocked', url: address });
      opened?.location.replace(address);
    } catch (error) {
      opened?.close();
      throw error;
    }
  }

  return { status, url, open };
}
