import type { ReactNode } from 'react';
import { SearchInput } from '@/components/ui/input';

interface ChoiceSearchProps {
  label: string;
  value: string;
  onChange: (value: string) => void;
}

/** A search box inside a form, where Enter must not save. */
export function ChoiceSearch({ onChange, ...props }: ChoiceSearchProps): ReactNode {
  return (
    <SearchInput
      {...props}
      onChange={(event) => onChange(event.target.value)}
      onKeyDown={(event) => event.key === 'Enter' && event.preventDefault()}
    />
  );
}
