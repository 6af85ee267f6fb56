/** The arrow keys, in a grid of cards. */

/** Moves the focus from one card to its neighbour, also in the next group. */
export function moveFocus(event: KeyboardEvent): void {
  const cards = [...(event.currentTarget as Element).querySelectorAll<HTMLElement>('.card')];
  const from = cards.indexOf(event.target as HTMLElement);
  if (from < 0 || event.altKey) return;
  const [earlier, later] = [cards.slice(0, from).reverse(), cards.slice(from + 1)];
  const inNextRow = (others: HTMLElement[]): HTMLElement | undefined => {
    const { offsetLeft, offsetTop } = cards[from]!;
    const top = others.find((card) => card.offsetTop !== offsetTop)?.offsetTop;
    const away = (card: HTMLElement): number => Math.abs(card.offsetLeft - offsetLeft);
    return others.filter((card) => card.offsetTop === top).sort((a, b) => away(a) - away(b))[0];
  };
  const moves: Record<string, () => HTMLElement | undefined> = {
    ArrowLeft: () => earlier[0],
    ArrowRight: () => later[0],
    ArrowUp: () => inNextRow(earlier),
    ArrowDown: () => inNextRow(later),
  };
  const next = moves[event.key]?.();
  if (!next) return;
  event.preventDefault();
  next.focus();
}
