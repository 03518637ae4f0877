import type { ReactNode } from 'react';

/** What a deletion reaches, under the sentence that says how. */
export function Affected({
  items,
  children,
}: {
  items: { id: string; name: string }[];
  children: ReactNode;
}): ReactNode {
  return (
    <>
      <p>{children}</p>
      {items.length > 0 && (
        <ul className="list-disc pl-5 font-medium">
          {items.map(({ id, name }) => (
            <li key={id}>{name}</li>
          ))}
        </ul>
      )}
    </>
  );
}
