import type { McpUiHostContext, McpUiStyles } from '@modelcontextprotocol/ext-apps/app-bridge';
import { useSyncExternalStore } from 'react';
import type { DisplayMode } from './types';

type Theme = 'light' | 'dark';

/** The protocol's style variables, each with the page's own variable that it takes its value from. */
const COLOURS: Partial<McpUiStyles> = {
  '--color-background-primary': '--surface',
  '--color-background-secondary': '--muted',
  '--color-background-tertiary': '--subtle',
  '--color-background-inverse': '--foreground',
  '--color-text-primary': '--foreground',
  '--color-text-secondary': '--muted-foreground',
  '--color-text-tertiary': '--muted-foreground',
  '--color-text-inverse': '--background',
  '--color-text-info': '--accent-text',
  '--color-text-danger': '--danger',
  '--color-text-success': '--success',
  '--color-text-warning': '--warning',
  '--color-border-primary': '--border-strong',
  '--color-border-secondary': '--border',
  '--color-border-tertiary': '--border',
  '--color-ring-primary': '--accent-text',
};

const SHAPES: Partial<McpUiStyles> = {
  // The page's own font is a download, which a card may not make.
  '--font-sans': '-apple-system, BlinkMacSystemFont, "Segoe UI", Roboto, Arial, sans-serif',
  '--font-mono': 'ui-monospace, monospace',
  '--border-radius-sm': '4px',
  '--border-radius-md': '6px',
  '--border-radius-lg': '8px',
};

export function hostContext(theme: Theme, displayMode: DisplayMode, locale: string): McpUiHostContext {
  const page = getComputedStyle(document.documentElement);
  const colours = Object.entries(COLOURS).map(([name, own]) => [name, page.getPropertyValue(own)]);
  return {
    theme,
    displayMode,
    availableDisplayModes: ['inline', 'fullscreen'],
    locale,
    timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone,
    platform: 'web',
    primaryColor: page.getPropertyValue('--accent'),
    styles: { variables: { ...SHAPES, ...Object.fromEntries(colours) } as McpUiStyles },
  };
}

function watchTheme(onChange: () => void): () => void {
  const observer = new MutationObserver(onChange);
  observer.observe(document.documentElement, { attributeFilter: ['class'] });
  return () => observer.disconnect();
}

/** The theme that the page has already applied, so that its colours can be read. */
export function useAppliedTheme(): Theme {
  return useSyncExternalStore(
    watchTheme,
    () => (document.documentElement.classList.contains('dark') ? 'dark' : 'light'),
    () => 'light',
  );
}
