import { useLayoutEffect } from 'react';
import { DEFAULT_COLOR, parseColor, readableShade, textOn } from './colors';
import type { Theme } from './protocol';

/** Of each theme's backgrounds, the one that is hardest on coloured text: `--muted` in globals.css. */
export const HARDEST_BACKGROUND = { light: '#f0f0f3', dark: '#222228' };

/** Sets the page's theme and accent variables, from which the chat and its cards take their colours. */
export function useLook(theme: Theme | undefined, primaryColor: string | null): void {
  useLayoutEffect(() => {
    if (!theme) return;
    const { style, classList } = document.documentElement;
    const color = parseColor(primaryColor) ?? DEFAULT_COLOR;
    style.setProperty('--accent', color);
    style.setProperty('--accent-foreground', textOn(color));
    // A hovered button moves away from its text's colour.
    style.setProperty('--accent-shade', textOn(textOn(color)));
    style.setProperty('--accent-text', readableShade(color, HARDEST_BACKGROUND[theme]));
    style.colorScheme = theme;
    classList.toggle('dark', theme === 'dark');
  }, [theme, primaryColor]);
}
