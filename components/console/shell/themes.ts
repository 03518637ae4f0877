import { Monitor, Moon, Sun } from 'lucide-react';

export const THEMES = [
  { name: 'light', Icon: Sun },
  { name: 'dark', Icon: Moon },
  { name: 'system', Icon: Monitor },
] as const;
