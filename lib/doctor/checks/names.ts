import { wordsOf } from '@/lib/calls/rules/words';
import { unseen, warning, type Checks } from './check';
import { eachServerTool, seenByModel } from './each';

const DISTINCT_WITHIN = 20;
const SNAKE_CASE = /^[a-z][a-z0-9]*(_[a-z0-9]+)*$/;

const wordSet = (words: string): ReadonlySet<string> => new Set(words.split(/\s+/));

const VERBS =
  wordSet(`accept acknowledge activate add adjust allocate analyse analyze answer append apply approve
  archive ask assign attach authorize ban block book browse build buy calculate call cancel capture change charge check
  choose classify clear click clone close collect comment commit compare complete compose compress compute configure
  confirm connect convert copy count crawl create deactivate decline decode decrypt delete deploy describe destroy detach
  detect disable disconnect discover dismiss dispatch display do download draft draw drop duplicate echo edit enable
  encode encrypt end enroll escalate estimate evaluate exec execute explain export extend extract fetch fill filter find
  finish flag follow forecast forget fork format forward fulfill generate get grant handle hide hold identify import
  inspect insert install invite invoke issue join label launch leave link list load locate lock log look lookup make
  manage mark match measure merge migrate modify monitor move mute navigate notify open order parse patch pause pay
  perform pick pin ping place plan play poll post predict prepare press preview print process provision publish pull
  purchase purge push put query quote rank rate read rebuild recall receive recommend record redeem refresh refund
  register reject release reload remember remind remove rename render renew reopen reorder replace reply report request
  reschedule resend reserve reset resize resolve restart restore resume retrieve retry return revert review revoke
  rollback rotate run save scale scan schedule score scrape scroll search select sell send set share ship show sign
  simulate skip sort split start stop store stream submit subscribe suggest summarise summarize suspend swap switch sync
  tag take terminate test toggle trace track transcribe transfer transform translate trigger truncate turn type
  unarchive unassign unblock undo uninstall unlink unlock unsubscribe update upgrade upload upsert validate verify view
  void vote wait watch wipe withdraw write`);

const EMPTY_WORDS =
  wordSet(`a action all api call command data details do entity exec execute function get handle
  handler helper info invoke it item items main manage misc my object operation perform process request run set
  something stuff task the thing things tool util utils value`);

export const nameChecks = {
  name_case: eachServerTool(seenByModel, ({ name }) =>
    SNAKE_CASE.test(name) ? [] : warning('notSnakeCase'),
  ),

  name_verb: eachServerTool(seenByModel, ({ name }) => {
    const [first, ...rest] = wordsOf(name);
    // `order_status` and `issue_list` begin with a noun, though it can be a verb too.
    const isNoun = ['order', 'issue', 'report', 'record'].includes(first ?? '') && rest[0] !== 'refund';
    return first === undefined || (VERBS.has(first) && !isNoun) ? [] : warning('notFirst');
  }),

  name_clarity: eachServerTool(seenByModel, ({ name }) => {
    const words = wordsOf(name);
    const isLoneVerb = words.length === 1 && VERBS.has(words[0] ?? '');
    return isLoneVerb || (words.length > 0 && words.every((word) => EMPTY_WORDS.has(word)))
      ? warning('vague')
      : [];
  }),

  name_prefix(evidence) {
    if (!evidence.listing) return unseen(evidence);
    const firstWith = new Map<string, string>();
    return seenByModel(evidence.listing).flatMap(({ name }) => {
      const start = name.slice(0, DISTINCT_WITHIN).toLowerCase();
      const other = firstWith.get(start);
      if (other !== undefined) return warning('shared', { subject: name, values: { other } });
      firstWith.set(start, name);
      return [];
    });
  },
} satisfies Checks;
