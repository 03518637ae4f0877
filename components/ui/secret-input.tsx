import type { ComponentProps, ReactNode } from 'react';
import { Input } from './input';

/** A key for another service. Password managers must neither offer to keep it nor fill in the member's own. */
export function SecretInput(props: ComponentProps<'input'>): ReactNode {
  return <Input type="password" autoComplete="new-password" data-1p-ignore data-lpignore="true" {...props} />;
}
