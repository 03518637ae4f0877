import type { ReactNode } from 'react';

/** The agents that a deletion reaches, under the sentence that says how. */
export function AffectedAgents({
  agents,
  children,
}: {
  agents: { id: string; name: string }[];
  children: ReactNode;
}): ReactNode {
  return (
    <>
      <p>{children}</p>
      {agents.length > 0 && (
        <ul className="list-disc pl-5 font-medium">
          {agents.map(({ id, name }) => (
            <li key={id}>{name}</li>
          ))}
        </ul>
      )}
    </>
  );
}
