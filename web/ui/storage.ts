// The browser's storage, where there is one. Everything must also work without.

export function recall(key: string): string | undefined {
  try {
    return localStorage.getItem(`mmscope.${key}`) ?? undefined;
  } catch {
    return undefined;
  }
}

export function remember(key: string, value: string): void {
  try {
    localStorage.setItem(`mmscope.${key}`, value);
  } catch {
    // Blocked or full: the value then lasts only as long as the page.
  }
}
