const CHUNK = 4096;

/** A long list of numbers that grows without being copied, outside the collected heap. */
export class NumberList {
  length = 0;
  private readonly chunks: Float64Array[] = [];
  private last = new Float64Array();

  push(value: number): this {
    const place = this.length++ % CHUNK;
    if (place === 0) {
      this.last = new Float64Array(CHUNK);
      this.chunks.push(this.last);
    }
    this.last[place] = value;
    return this;
  }

  at(index: number): number {
    return this.chunks[Math.floor(index / CHUNK)]?.[index % CHUNK] as number;
  }
}
