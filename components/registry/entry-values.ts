import type { CreateRegistryEntryInput, RegistryEntry } from '@/lib/features/registry/schemas';

type Texts = Record<
  | 'name'
  | 'remoteMcpUrl'
  | 'oauthClientId'
  | 'oauthClientSecret'
  | 'authorizationServerUrl'
  | 'resourceIdentifier'
  | 'scope'
  | 'extraAuthorizeParams'
  | 'cspAllowedOrigins',
  string
>;

export interface EntryValues extends Texts, Pick<RegistryEntry, 'authType' | 'omitResource'> {
  dropsSecret: boolean;
}

export function valuesOf(entry: Partial<RegistryEntry> = {}): EntryValues {
  return {
    name: entry.name ?? '',
    remoteMcpUrl: entry.remoteMcpUrl ?? '',
    authType: entry.authType ?? 'oauth',
    oauthClientId: entry.oauthClientId ?? '',
    oauthClientSecret: '',
    dropsSecret: false,
    authorizationServerUrl: entry.authorizationServerUrl ?? '',
    resourceIdentifier: entry.resourceIdentifier ?? '',
    omitResource: entry.omitResource ?? false,
    scope: entry.scope ?? '',
    extraAuthorizeParams: Object.entries(entry.extraAuthorizeParams ?? {})
      .map((pair) => pair.join('='))
      .join('\n'),
    cspAllowedOrigins: entry.cspAllowedOrigins?.join('\n') ?? '',
  };
}

/** A line without `=` has no value. */
function parametersIn(text: string): [name: string, value?: string][] {
  const lines = text.split(/[\r\n]/).filter((line) => line.trim());
  return lines.map((line) => {
    const [name = '', value] = line.split(/=(.*)/s);
    return [name.trim(), value?.trim()];
  });
}

/** What would be lost once the lines are an object. The server checks the rest. */
export function parameterProblem(text: string): { key: 'notAParameter' | 'twice'; text: string } | undefined {
  const seen = new Set<string>();
  for (const [name, value] of parametersIn(text)) {
    if (value === undefined) return { key: 'notAParameter', text: name };
    if (seen.has(name)) return { key: 'twice', text: name };
    seen.add(name);
  }
  return undefined;
}

/** The OAuth fields are hidden for other types, and what is hidden must not stay in force. */
export function inputOf(values: EntryValues): CreateRegistryEntryInput {
  const { name, remoteMcpUrl, authType } = values;
  const oauth = authType === 'oauth' ? values : valuesOf();
  const dropsSecret = authType !== 'oauth' || values.dropsSecret;
  return {
    name,
    remoteMcpUrl,
    authType,
    oauthClientId: oauth.oauthClientId,
    oauthClientSecret: dropsSecret ? null : oauth.oauthClientSecret.trim() || undefined,
    authorizationServerUrl: oauth.authorizationServerUrl,
    resourceIdentifier: oauth.resourceIdentifier,
    omitResource: oauth.omitResource,
    scope: oauth.scope,
    extraAuthorizeParams: Object.fromEntries(
      parametersIn(oauth.extraAuthorizeParams).map(([parameter, value = '']) => [parameter, value]),
    ),
    cspAllowedOrigins: values.cspAllowedOrigins.split(/[\s,]+/).filter(Boolean),
  };
}

/** Whether saving the entry as another type would clear anything. */
export function hasOAuthSettings(entry: RegistryEntry): boolean {
  const {
    oauthClientId,
    authorizationServerUrl,
    resourceIdentifier,
    omitResource,
    scope,
    extraAuthorizeParams,
  } = valuesOf(entry);
  return [
    oauthClientId,
    authorizationServerUrl,
    resourceIdentifier,
    omitResource,
    scope,
    extraAuthorizeParams,
  ].some(Boolean);
}
