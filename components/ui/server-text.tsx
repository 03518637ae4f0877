'use client';

import { createContext, use, type ReactNode } from 'react';
import type { Reword } from '@/lib/console/i18n/reword';

export const RewordContext = createContext<Reword>((text) => text);

export function useReword(): Reword {
  return use(RewordContext);
}

/** An error, a reason or a warning that the server worded, in the reader's language. */
export function ServerText({ text }: { text: string | null | undefined }): ReactNode {
  const reword = useReword();
  return text && reword(text);
}
