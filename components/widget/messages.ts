import type { AbstractIntlMessages, Messages } from 'next-intl';

/** Only the texts that the widget shows, in words for a customer, who knows of no admin and no Patchbay. */
export function widgetMessages(all: Messages): AbstractIntlMessages {
  const { chat, cards, common, files, grants, shell, widget } = all;
  const { unreachable, connect, history, notice } = widget.instead;
  return {
    cards,
    files,
    widget,
    common: { ...common, unreachable },
    chat: {
      ...chat,
      history: { ...chat.history, ...history },
      connect: { ...chat.connect, ...connect },
      notice: { ...chat.notice, ...notice },
    },
    grants: { code: grants.code },
    shell: { error: shell.error, notFound: shell.notFound },
  };
}
