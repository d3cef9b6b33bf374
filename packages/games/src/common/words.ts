export function seatName(seat: number, reader: number | null): string {
  return seat === reader ? "you" : `seat ${seat}`;
}

export function signed(chips: number): string {
  return chips > 0 ? `+${chips}` : String(chips);
}

/** `1 hand`, `2 hands`. */
export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * Each item's text, with a separator between them. An item whose text is empty is left out. Text is
 * built at every step of training, where this is much quicker than `map` and `join`.
 */
export function joined<Item>(
  items: ArrayLike<Item>,
  separator: string,
  textOf?: (item: Item, index: number) => string,
): string {
  let all = "";
  for (let index = 0; index < items.length; index++) {
    const item = items[index] as Item;
    const text = textOf ? textOf(item, index) : `${item}`;
    if (text) all = all ? all + separator + text : text;
  }
  return all;
}
