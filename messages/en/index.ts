import agents from './agents.json';
import auth from './auth.json';
import cards from './cards.json';
import chat from './chat.json';
import common from './common.json';
import contacts from './contacts.json';
import executions from './executions.json';
import grants from './grants.json';
import members from './members.json';
import models from './models.json';
import overview from './overview.json';
import playground from './playground.json';
import registry from './registry.json';
import settings from './settings.json';
import shell from './shell.json';
import tools from './tools.json';

export const en = {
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
};
