/** `message` starts a reply or stores something, `call` reaches a server, and `request` is all the rest. */
export type Allowance = 'request' | 'call' | 'message';
