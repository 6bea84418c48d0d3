// The browser's storage, where there is one. Everything must also work without.

/** What the browser would not store, since its storage is blocked or full. */
export const unsaved = new Map<string, string>();

export function recall(key: string): string | undefined {
  try {
    return unsaved.get(key) ?? localStorage.getItem(`mmscope.${key}`) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Returns whether the value will outlast this tab. */
export function remember(key: string, value: string): boolean {
  try {
    localStorage.setItem(`mmscope.${key}`, value);
    unsaved.delete(key);
    return true;
  } catch {
    unsaved.set(key, value);
    return false;
  }
}

/** A list that was stored as JSON. Whatever else is there counts as nothing. */
export function recallList(key: string): string[] {
  try {
    const list: unknown = JSON.parse(recall(key) ?? '[]');
    return Array.isArray(list) ? list.filter((it) => typeof it === 'string') : [];
  } catch {
    return [];
  }
}
