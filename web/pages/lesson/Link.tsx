// A link in a lesson. One to another page of the app means nothing inside someone else's page.
import { createContext, type JSX, type ReactNode, use } from 'react';

export const InApp = createContext(false);

export function Link({ to, children }: { to: string; children?: ReactNode }): JSX.Element {
  if (to.startsWith('#') && !use(InApp)) return <span>{children}</span>;
  return (
    <a href={to} rel="noreferrer">
      {children}
    </a>
  );
}
