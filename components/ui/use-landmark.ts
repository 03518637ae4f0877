import { useState } from 'react';

/** The landmark around a trigger. A popup placed there can be found by those who navigate by landmarks. */
export function useLandmark(): [
  landmark: Element | undefined,
  triggerRef: (trigger: Element | null) => void,
] {
  const [trigger, setTrigger] = useState<Element | null>(null);
  return [trigger?.closest('main, aside, [role=dialog]') ?? undefined, setTrigger];
}
