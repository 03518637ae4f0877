import type { ReactNode } from 'react';
import { LanguageBar } from '@/components/languages/language-bar';

export default function SignedOutLayout({ children }: { children: ReactNode }): ReactNode {
  return (
    <div className="relative">
      {children}
      <footer className="absolute inset-x-0 bottom-3">
        <LanguageBar />
      </footer>
    </div>
  );
}
