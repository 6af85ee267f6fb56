/**
 * The token of the Studio's link, which a change needs. It is kept where only this port's pages can
 * read it, and taken out of the address so that links to a moment can be shared.
 */

const KEY = 'fanfare-studio-token';

/** Stands in where the browser allows no storage. */
let unstored: string | undefined;

export function keepToken(): void {
  const token = new URLSearchParams(location.search).get('token');
  // A review site's host may have a `token` of its own.
  if (!token || !['127.0.0.1', 'localhost'].includes(location.hostname)) return;
  try {
    localStorage.setItem(KEY, token);
  } catch {
    unstored = token;
  }
  history.replaceState(null, '', location.pathname + location.hash);
}

/** Read each time, as another tab may have opened the link of a later run. */
export function storedToken(): string {
  try {
    return unstored ?? localStorage.getItem(KEY) ?? '';
  } catch {
    return '';
  }
}
