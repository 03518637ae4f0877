import { useState } from 'react';
import { followReport, INITIAL_SIZING, type Sizing } from './height';
import type { Report } from './timeline/types';
import type { CardView, DisplayMode, Question } from './types';

const ORIGINS_NAMED = 5;

export interface Asking {
  id: number;
  question: Question;
  userGesture: boolean;
  answer: (accepted: boolean) => void;
}

export interface CardPlace {
  mode: DisplayMode;
  sizing: Sizing;
  asking: Asking[];
  failure: Parameters<CardView['showFailure']>[0];
  blocked: string[];
  isBlank: boolean;
  report: Report;
  ended: Parameters<CardView['showEnded']>[0];
}

const INITIAL: CardPlace = {
  mode: 'inline',
  sizing: INITIAL_SIZING,
  asking: [],
  failure: null,
  blocked: [],
  isBlank: false,
  report: { entries: [], dropped: 0, findings: [], isSettled: false },
  ended: null,
};

function createView(show: (place: CardPlace) => void, isOnAnotherSite: boolean): CardView {
  let place = INITIAL;
  let questions = 0;
  // Otherwise a card could cover the site around the widget, or answer every exit by taking the screen again.
  let fullscreenTakesGesture = isOnAnotherSite;
  const change = (changes: Partial<CardPlace>): void => show((place = { ...place, ...changes }));

  return {
    reportHeight(height) {
      if (place.mode === 'inline') change({ sizing: followReport(place.sizing, height) });
    },
    requestMode(mode, userGesture) {
      if (mode === place.mode || (mode === 'fullscreen' && fullscreenTakesGesture && !userGesture))
        return place.mode;
      fullscreenTakesGesture ||= mode === 'inline';
      change({ mode });
      return mode;
    },
    ask: (question, userGesture, signal) =>
      new Promise((resolve) => {
        const id = questions++;
        const withdraw = (): void => answer(false);
        function answer(accepted: boolean): void {
          signal.removeEventListener('abort', withdraw);
          change({ asking: place.asking.filter((other) => other.id !== id) });
          resolve(accepted);
        }
        signal.addEventListener('abort', withdraw);
        change({ asking: [...place.asking, { id, question, userGesture, answer }] });
      }),
    showFailure: (failure) => change({ failure }),
    showBlocked(origin) {
      const { blocked } = place;
      if (blocked.length < ORIGINS_NAMED && !blocked.includes(origin))
        change({ blocked: [...blocked, origin] });
    },
    showBlank: (isBlank) => change({ isBlank }),
    showReport: (report) => change({ report }),
    showEnded: (ended) => change(ended ? { ended, mode: 'inline' } : { ended }),
  };
}

/** The state of a card's place on the page, and the handle through which the running card changes it. */
export function useCardView(isOnAnotherSite: boolean): [CardPlace, CardView] {
  const [place, setPlace] = useState(INITIAL);
  const [view] = useState(() => createView(setPlace, isOnAnotherSite));
  return [place, view];
}
