import type { AbstractIntlMessages, Messages } from 'next-intl';

/** What the scripts of the pages outside the console say: signing in, callbacks and errors. */
export function outsideMessages({ auth, common, grants, members, shell }: Messages): AbstractIntlMessages {
  return {
    auth,
    common,
    grants: { callback: grants.callback },
    members: { singleSignOn: members.singleSignOn },
    shell: { error: shell.error, notFound: shell.notFound },
  };
}
