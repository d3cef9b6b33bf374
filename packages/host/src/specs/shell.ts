function quoted(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** Words as a line that a shell reads back as the same words. */
export function shell(...words: string[]): string {
  return words.map(quoted).join(" ");
}
