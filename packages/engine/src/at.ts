/** Reads an entry that the caller knows to be there. */
export function at<Item>(items: ArrayLike<Item>, index: number): Item {
  const item = items[index];
  if (item === undefined) throw new RangeError(`No entry ${index} among ${items.length}`);
  return item;
}
