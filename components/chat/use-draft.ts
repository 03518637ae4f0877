import { useMutation } from '@tanstack/react-query';
import { useTranslations } from 'next-intl';
import { useState } from 'react';
import { useUploads, type Upload, type Uploads } from '@/components/attachments/use-uploads';
import { useErrorMessage } from '@/components/ui/use-error-message';
import { isReplying, type ChatSession } from './chat-session';

export interface Draft {
  text: string;
  files: Uploads;
  /** Why the text is in the composer and was not sent. */
  note: { text: string; failed: boolean } | null;
  edit: (text: string) => void;
  send: () => void;
  offerFromCard: (text: string, userGesture: boolean) => void;
}

/** The composer's text and files. Whatever cannot be sent comes back to it, beside what the user has typed since. */
export function useDraft(session: ChatSession, hasModel: boolean): Draft {
  const t = useTranslations('chat.held');
  const messageOf = useErrorMessage();
  // `offered` is a card's share of the text, which its next offer replaces until the user edits it.
  const [{ typed, offered }, setParts] = useState({ typed: '', offered: '' });
  const [note, setNote] = useState<(Draft['note'] & { hasModel: boolean }) | null>(null);
  const explain = (reason: string, failed = false): void => setNote({ text: reason, failed, hasModel });
  const join = (...texts: string[]): string => texts.filter(Boolean).join('\n');
  const text = join(typed, offered);

  const files = useUploads(session.backend.files);

  const sending = useMutation({
    mutationFn: ({ content, uploads }: { content: string; uploads: Upload[] }) =>
      session.send(
        content,
        uploads.flatMap(({ stored }) => stored?.id ?? []),
      ),
    onError(error, { content, uploads }) {
      files.putBack(uploads);
      setParts((parts) => ({ ...parts, typed: join(content, parts.typed) }));
      explain(messageOf(error), true);
    },
  });

  function edit(next: string): void {
    setParts({ typed: next, offered: '' });
    setNote(null);
  }

  return {
    text,
    files,
    // Choosing a model settles whatever was said about its absence.
    note: note?.hasModel === hasModel ? note : null,
    edit,
    send() {
      if (!hasModel) return explain(t('noModel'));
      edit('');
      sending.mutate({ content: text.trim(), uploads: files.take() });
    },
    offerFromCard(content, userGesture) {
      const busy = isReplying(session.getState());
      if (userGesture && hasModel && !busy) return sending.mutate({ content, uploads: [] });
      setParts((parts) => ({ ...parts, offered: content }));
      explain(t(!hasModel ? 'cardNoModel' : userGesture ? 'cardBusy' : 'cardNoGesture'));
    },
  };
}
