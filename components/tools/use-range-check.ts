import { useTranslations } from 'next-intl';

export interface Range {
  min: number;
  max: number;
}

/** Says what is wrong with the text of a field that takes a whole number, if anything is. */
export function useRangeCheck(): (text: string, range: Range) => string | undefined {
  const t = useTranslations('tools');
  return (text, { min, max }) => {
    const value = Number(text);
    return Number.isInteger(value) && value >= min && value <= max
      ? undefined
      : t('outOfRange', { min, max });
  };
}
