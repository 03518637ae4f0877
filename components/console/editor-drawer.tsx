import { Check, Trash2 } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { useState, type ReactNode } from 'react';
import { toast } from 'sonner';
import { Button } from '@/components/ui/button';
import { ConfirmDialog } from '@/components/ui/confirm-dialog';
import { DialogBody, DialogFooter, Drawer } from '@/components/ui/dialog';
import { Form, FormError } from './form';
import { Pending } from './pending';
import type { Editor } from './use-editor';
import type { FormState } from './use-form';
import { useViewer } from './viewer';

interface Deletion {
  name: string;
  label: string;
  /** What else will be affected. */
  effects: ReactNode;
  run: () => Promise<unknown>;
}

function DeleteButton({ deletion, onDeleted }: { deletion: Deletion; onDeleted: () => void }): ReactNode {
  const t = useTranslations('common.editor');
  const common = useTranslations('common');
  const [confirming, setConfirming] = useState(false);
  const { name, label, effects, run } = deletion;

  async function remove(): Promise<void> {
    await run();
    toast.success(t('deleted', { name }));
    onDeleted();
  }

  return (
    <>
      <Button
        variant="ghost"
        className="mr-auto -ml-2 px-2 hover:text-danger"
        onClick={() => setConfirming(true)}
      >
        <Trash2 />
        <span className="max-sm:sr-only">{common('delete')}</span>
      </Button>
      <ConfirmDialog
        open={confirming}
        onOpenChange={setConfirming}
        title={t('delete', { name })}
        confirmLabel={label}
        onConfirm={remove}
      >
        {effects}
      </ConfirmDialog>
    </>
  );
}

interface EditorDrawerProps {
  form: FormState;
  title: string;
  description?: ReactNode;
  /** Absent for a row that is yet to be created. Its title then also labels the submit button. */
  deletion?: Deletion;
  actions?: ReactNode;
  className?: string;
  onClose: () => void;
  children: ReactNode;
}

/** A form in a drawer. It asks before closing would lose what was typed. */
export function EditorDrawer({
  form,
  deletion,
  actions,
  onClose,
  children,
  ...drawer
}: EditorDrawerProps): ReactNode {
  const t = useTranslations('common.editor');
  const common = useTranslations('common');
  const isAdmin = useViewer().can('admin');
  const [leaving, setLeaving] = useState(false);
  return (
    <Drawer open onOpenChange={() => (form.dirty ? setLeaving(true) : onClose())} {...drawer}>
      <Form form={form} className="contents">
        <DialogBody className="relative gap-5">
          {children}
          <FormError form={form} />
        </DialogBody>
        {(isAdmin || actions) && (
          <DialogFooter>
            {isAdmin && deletion && <DeleteButton deletion={deletion} onDeleted={onClose} />}
            <output className="flex items-center gap-1 text-xs text-success">
              {form.saved && <Check className="size-3.5" />}
              {form.saved && common('saved')}
            </output>
            {actions}
            {isAdmin && (
              <Button
                type="submit"
                variant={form.dirty || !deletion ? 'primary' : 'secondary'}
                loading={form.pending}
              >
                {deletion ? common('save') : drawer.title}
              </Button>
            )}
          </DialogFooter>
        )}
      </Form>
      <ConfirmDialog
        open={leaving}
        onOpenChange={setLeaving}
        title={t('discard')}
        confirmLabel={common('discard')}
        onConfirm={async () => onClose()}
      >
        <p>{t('discardHint')}</p>
      </ConfirmDialog>
    </Drawer>
  );
}

/** Stands in for a drawer whose row is still on its way, or could not be read. */
export function PendingEditor({
  title,
  editor,
}: {
  title: string;
  editor: Pick<Editor<never>, 'awaited' | 'close'>;
}): ReactNode {
  return (
    editor.awaited && (
      <Drawer open onOpenChange={editor.close} title={title}>
        <Pending query={editor.awaited} />
      </Drawer>
    )
  );
}
