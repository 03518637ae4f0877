import type { Memory } from '../protocol';

type Area = 'localStorage' | 'sessionStorage';

/** What belongs to one tab. A contact's token is never stored. */
interface TabState {
  isOpen?: boolean;
  place?: Memory['place'];
}

export type Stored = Memory & TabState;

export interface Store {
  read: () => Stored;
  write: (change: Stored) => void;
}

/** The host page's own storage. Where a browser refuses that, everything lasts as long as the page. */
export function createStore(webChatId: string): Store {
  const key = `patchbay:${webChatId}`;
  function load(area: Area): Stored {
    try {
      return JSON.parse(window[area].getItem(key) ?? '{}') as Stored;
    } catch {
      return {};
    }
  }
  function save(area: Area, value: Stored): void {
    const text = JSON.stringify(value);
    try {
      if (text === '{}') window[area].removeItem(key);
      else window[area].setItem(key, text);
    } catch {
      // It is still held in memory.
    }
  }

  let held: Stored = { ...load('localStorage'), ...load('sessionStorage') };
  return {
    read: () => held,
    write(change) {
      held = { ...held, ...change };
      const { visitorToken, ...ofTab } = held;
      // Written only when it changes, or this tab would put back what another has signed out.
      if ('visitorToken' in change) save('localStorage', { visitorToken });
      save('sessionStorage', ofTab);
    },
  };
}
