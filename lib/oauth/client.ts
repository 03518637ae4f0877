import { dynamicClientRegistrationRequest, type ClientAuth, ClientSecretPost, None } from 'oauth4webapi';
import { z } from 'zod';
import { OAuthFailure, refusal } from './failure';
import type { ServerMetadata } from './metadata';
import { answerTo, errorIn, lenient, optionalText, requestOptions, type Answer, type Wire } from './wire';

const SECRET_METHODS = ['client_secret_basic', 'client_secret_post'] as const;
const authMethodSchema = z.enum([...SECRET_METHODS, 'none']);

/** Patchbay as one authorization server knows it. */
export interface Client {
  source: 'registry' | 'metadata_document' | 'registration';
  id: string;
  secret: string | null;
  authMethod: z.output<typeof authMethodSchema>;
}

export interface Registration {
  client: Client;
  redirectUris: string[];
  /** Milliseconds since the epoch. */
  expiresAt: number | null;
}

export function authMethodFor(
  server: Pick<ServerMetadata, 'token_endpoint_auth_methods_supported'>,
  secret: string | null,
): Client['authMethod'] {
  if (!secret) return 'none';
  // RFC 8414, 2: Basic is the default.
  const supported = server.token_endpoint_auth_methods_supported ?? ['client_secret_basic'];
  return (
    SECRET_METHODS.find((method) => supported.includes(method)) ??
    (supported.includes('none') ? 'none' : 'client_secret_basic')
  );
}

export function basicCredentials(id: string, secret: string): string {
  return btoa([id, secret].map((part) => encodeURIComponent(part.toWellFormed())).join(':'));
}

export function authenticationOf({ id, secret, authMethod }: Client): ClientAuth {
  if (!secret || authMethod === 'none') return None();
  if (authMethod === 'client_secret_post') return ClientSecretPost(secret);
  // The library also escapes `-`, `_` and `.`, which locks out the many servers that do not decode.
  return (_server, _client, _body, headers) =>
    headers.set('authorization', `Basic ${basicCredentials(id, secret)}`);
}

/** How Patchbay describes itself, in a registration and in its client ID metadata document. */
export function clientMetadata(redirectUris: string[]): Record<string, string | string[]> {
  const isOnThisMachine = redirectUris.every((uri) =>
    /^http:\/\/(localhost|127\.0\.0\.1|\[::1\])[:/]/.test(uri),
  );
  return {
    client_name: 'Patchbay',
    // OpenID providers accept a loopback address only from a native application.
    application_type: isOnThisMachine ? 'native' : 'web',
    redirect_uris: redirectUris,
    grant_types: ['authorization_code', 'refresh_token'],
    response_types: ['code'],
    token_endpoint_auth_method: 'none',
  };
}

const registeredSchema = z.object({
  client_id: z.string().min(1),
  client_secret: optionalText,
  client_secret_expires_at: lenient(z.number().positive()),
  token_endpoint_auth_method: lenient(authMethodSchema),
});

/** RFC 7591, as a public client. A server that has none of those is asked for a secret instead. */
export async function register(
  wire: Wire,
  server: ServerMetadata,
  redirectUris: string[],
): Promise<Registration> {
  const ask = (method: string): Promise<Answer> =>
    answerTo(
      server.registration_endpoint ?? server.issuer,
      dynamicClientRegistrationRequest(
        server,
        { ...clientMetadata(redirectUris), token_endpoint_auth_method: method },
        requestOptions(wire),
      ),
    );
  let answer = await ask('none');
  if (answer.status === 400 && server.token_endpoint_auth_methods_supported?.includes('none') === false) {
    answer = await ask(authMethodFor(server, 'wanted'));
  }

  const { data } = registeredSchema.safeParse(answer.body);
  if (!data || answer.status >= 300) throw registrationFailure(server, answer);
  const secret = data.client_secret ?? null;
  const authMethod = data.token_endpoint_auth_method ?? authMethodFor(server, secret);
  const expiresAt = secret && data.client_secret_expires_at ? data.client_secret_expires_at * 1000 : null;
  return {
    client: { source: 'registration', id: data.client_id, secret, authMethod },
    redirectUris,
    expiresAt,
  };
}

function registrationFailure({ issuer }: ServerMetadata, answer: Answer): OAuthFailure {
  const subject = `${issuer} did not register Patchbay as a client`;
  const error = errorIn(answer);
  if (error) return refusal(subject, error);
  if (answer.status < 300)
    return new OAuthFailure('unusable', `${subject}: its answer has no \`client_id\`.`);
  const isPassing = answer.status === 429 || answer.status >= 500;
  return new OAuthFailure(
    isPassing ? 'unreachable' : 'refused',
    `${subject}: it answered HTTP ${answer.status}.`,
  );
}
