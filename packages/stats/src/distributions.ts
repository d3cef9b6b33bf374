/** A normal variable is within this many standard deviations of its mean 95% of the time. */
export const Z95 = 1.959963984540054;

export function normalCdf(z: number): number {
  if (Math.abs(z) > 8) return z > 0 ? 1 : 0;
  let sum = 0;
  for (let term = z, odd = 3; Math.abs(term) > 1e-17; odd += 2) {
    sum += term;
    term *= (z * z) / odd;
  }
  return 0.5 + (sum * Math.exp((-z * z) / 2)) / Math.sqrt(2 * Math.PI);
}

/** Past this many degrees of freedom, Student's distribution moves by less than 0.0001. */
const MAX_DEGREES = 2000;

/** Student's distribution, by the finite series that whole degrees of freedom allow. */
export function studentCdf(t: number, degrees: number): number {
  const freedom = Math.min(degrees, MAX_DEGREES);
  const angle = Math.atan(t / Math.sqrt(freedom));
  const cosine = Math.cos(angle);
  const odd = freedom % 2;
  let sum = 0;
  for (let power = odd, term = cosine ** odd; power <= freedom - 2; power += 2) {
    sum += term;
    term *= (cosine * cosine * (power + 1)) / (power + 2);
  }
  const series = Math.sin(angle) * sum;
  return 0.5 + (odd ? (angle + series) / Math.PI : series / 2);
}

/** The point between `inside` and `outside` at which `holds` stops being true. */
export function boundary(inside: number, outside: number, holds: (at: number) => boolean): number {
  let [near, far] = [inside, outside];
  for (let step = 0; step < 24; step++) {
    const middle = (near + far) / 2;
    if (holds(middle)) near = middle;
    else far = middle;
  }
  return near;
}

/** What `Z95` becomes when the standard deviation is itself estimated. */
export function student95(degrees: number): number {
  return boundary(Z95, 13, (t) => studentCdf(t, degrees) < 0.975);
}
