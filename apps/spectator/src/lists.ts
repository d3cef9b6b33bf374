export function range(length: number): number[] {
  return Array.from({ length }, (_, index) => index);
}

export function total(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0);
}
