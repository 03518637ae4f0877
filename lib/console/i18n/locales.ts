/** Each language by its own name, which is the one that its readers look for. */
export const LANGUAGES = { en: 'English', 'zh-TW': '繁體中文', ja: '日本語' } as const;

export type Locale = keyof typeof LANGUAGES;

export const LOCALES = Object.keys(LANGUAGES) as Locale[];

export const LOCALE_COOKIE = 'patchbay.locale';
