function quotedForPosix(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/**
 * Double quotes are the only ones that both cmd.exe and PowerShell read. A word that they would not
 * protect in either is quoted for PowerShell, the default shell. It drops a bare `--` on the way to a
 * command that npm installed, and splits a bare `-x=a.b`.
 */
function quotedForWindows(word: string): string {
  if (/^(--?[a-z][\w-]*|[\w./\\][\w+=:./\\-]*)$/i.test(word)) return word;
  if (/[$`"“”„]|%.+%|\\$/.test(word)) return `'${word.replace(/['‘’‚‛]/g, "$&$&")}'`;
  return `"${word}"`;
}

/** Words as a line that this platform's shell reads back as the same words. */
export function shell(...words: string[]): string {
  return words.map(process.platform === "win32" ? quotedForWindows : quotedForPosix).join(" ");
}
