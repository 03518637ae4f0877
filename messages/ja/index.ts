import agents from './agents.json';
import auth from './auth.json';
import cards from './cards.json';
import chat from './chat.json';
import common from './common.json';
import contacts from './contacts.json';
import doctor from './doctor.json';
import executions from './executions.json';
import files from './files.json';
import gateway from './gateway.json';
import grants from './grants.json';
import inboxes from './inboxes.json';
import members from './members.json';
import models from './models.json';
import overview from './overview.json';
import playground from './playground.json';
import registry from './registry.json';
import settings from './settings.json';
import shell from './shell.json';
import tools from './tools.json';
import usage from './usage.json';
import widget from './widget.json';

export const ja = {
  agents,
  auth,
  cards,
  chat,
  common,
  executions,
  contacts,
  grants,
  members,
  registry,
  models,
  overview,
  playground,
  settings,
  shell,
  tools,
  gateway,
  files,
  doctor,
  widget,
  inboxes,
  usage,
};
