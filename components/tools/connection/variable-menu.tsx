import { Braces } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { useRef, type ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Menu, MenuItem } from '@/components/ui/menu';
import { VARIABLES } from '@/lib/calls/rules/variables';

export function VariableMenu({
  label,
  onInsert,
}: {
  label: string;
  onInsert: (text: string) => void;
}): ReactNode {
  const t = useTranslations('tools.connection.variables');
  const chosen = useRef<string>(null);
  const trigger = (
    <Button variant="ghost" size="icon" aria-label={label} title={label}>
      <Braces />
    </Button>
  );

  // Only once the menu has closed can the focus go to the value and stay there.
  function insertChosen(event: Event): void {
    if (!chosen.current) return;
    event.preventDefault();
    onInsert(chosen.current);
    chosen.current = null;
  }

  return (
    <Menu trigger={trigger} onCloseAutoFocus={insertChosen}>
      {VARIABLES.map((name) => (
        <MenuItem
          key={name}
          textValue={name}
          className="flex-col items-start gap-0 py-1 text-xs"
          onSelect={() => (chosen.current = `{{${name}}}`)}
        >
          <span className="font-mono font-medium">{`{{${name}}}`}</span>{' '}
          <span className="text-muted-foreground">{t(name)}</span>
        </MenuItem>
      ))}
    </Menu>
  );
}
