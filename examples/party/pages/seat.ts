/** A tab resumes its own place by itself. A new tab is offered the browser's last one. */

function place<T>(key: string): {
  ofTab(): T | undefined;
  ofBrowser(): T | undefined;
  remember(value: T | undefined): void;
} {
  const read = (storage: Storage): T | undefined => {
    const saved = storage.getItem(key);
    return saved ? (JSON.parse(saved) as T) : undefined;
  };
  return {
    ofTab: () => read(sessionStorage),
    ofBrowser: () => read(localStorage),
    remember(value) {
      for (const storage of [sessionStorage, localStorage]) {
        if (value) storage.setItem(key, JSON.stringify(value));
        else storage.removeItem(key);
      }
    },
  };
}

export const SEAT = place<{ token: string; name: string; code: string }>('party:seat');
export const HOST_KEY = place<string>('party:host');
