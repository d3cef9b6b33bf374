// Takes a gate's baseline from a git commit, so that it reads that commit's files and no others.
import { spawnSync } from "node:child_process";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  utimesSync,
} from "node:fs";
import { isAbsolute, join, relative, resolve, sep } from "node:path";
import { InputError, oneLine } from "@tiltyard/engine";
import {
  type Agent,
  type Config,
  declarationsIn,
  defineAgent,
  parseAgent,
  withPrice,
} from "@tiltyard/host";

interface Checkout {
  commit: string;
  /** The top of the working tree, and of its copy at the commit. */
  tree: string;
  copy: string;
}

/** The latest copies are kept whatever their age, and the others until they are unused for so long. */
const KEPT = { latest: 3, milliseconds: 7 * 24 * 3600_000 };

function git(cwd: string, words: string[], env?: NodeJS.ProcessEnv): string {
  const options = { cwd, env: { ...process.env, ...env }, encoding: "utf8" } as const;
  const { error, status, stdout, stderr } = spawnSync("git", words, options);
  if (error) throw new InputError(`git could not be run: ${error.message}.`);
  if (status === 0) return stdout.trim();
  throw new InputError(
    oneLine(stderr, 300) || "There is no such commit here. In a shallow clone, fetch it first.",
  );
}

/** Also removes the drafts that a crash left. A folder's time is that of its last use. */
function removeOldCopies(copies: string): void {
  const found = readdirSync(copies).map((name) => {
    const path = join(copies, name);
    return { path, used: statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0 };
  });
  for (const { path, used } of found
    .sort((one, other) => other.used - one.used)
    .slice(KEPT.latest)) {
    if (Date.now() - used < KEPT.milliseconds) continue;
    try {
      // Renamed first, so that half a copy is never taken for a whole one.
      const removed = mkdtempSync(join(copies, "draft-"));
      renameSync(path, join(removed, "files"));
      rmSync(removed, { recursive: true });
    } catch {
      // Another gate removed it, or it has files that this user may not. The gate does not need it.
    }
  }
}

/**
 * The copy is kept, since a gate may be resumed. It goes in the git folder, where no other tool
 * looks, and from where Node still finds the project's node_modules.
 */
function checkOut(ref: string, folder: string): Checkout {
  const tree = realpathSync(git(folder, ["rev-parse", "--show-toplevel"]));
  const verify = ["rev-parse", "--verify", "--quiet", "--end-of-options", `${ref}^{commit}`];
  const commit = git(tree, verify);
  const copies = join(git(tree, ["rev-parse", "--absolute-git-dir"]), "tiltyard");
  const copy = join(copies, commit);
  if (existsSync(copy)) {
    utimesSync(copy, new Date(), new Date());
    return { commit, tree, copy };
  }
  mkdirSync(copies, { recursive: true });
  const draft = mkdtempSync(join(copies, "draft-"));
  try {
    // An index of its own leaves the user's staged changes alone.
    const env = { GIT_INDEX_FILE: join(draft, "index") };
    const files = join(draft, "files");
    mkdirSync(files);
    git(tree, ["read-tree", commit], env);
    git(tree, ["checkout-index", "--all", `--prefix=${files}/`], env);
    // Another gate may have made the same copy meanwhile.
    if (!existsSync(copy)) renameSync(files, copy);
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
  removeOldCopies(copies);
  return { commit, tree, copy };
}

function isInside(folder: string, path: string): boolean {
  const steps = relative(folder, path);
  return steps.split(sep)[0] !== ".." && !isAbsolute(steps);
}

/** Where a folder of the working tree is in the copy. */
function counterpart({ tree, copy }: Checkout, folder: string): string {
  const real = realpathSync(folder);
  return isInside(tree, real) ? join(copy, relative(tree, real)) : copy;
}

/** A full path to a committed file would have the baseline read the candidate's version of it. */
function refuseFullPaths({ tree, copy }: Checkout, declaration: unknown): void {
  for (const after of JSON.stringify(declaration).split(tree).slice(1)) {
    const [path] = /^(\/[^\s"'\\&;]*)?(?=[\s"'\\&;])/.exec(after) ?? [];
    if (path === undefined || !existsSync(join(copy, path))) continue;
    throw new InputError(`${tree}${path} is in the working tree. Write it as a relative path.`);
  }
}

/** The commit's own config says what the name meant then. A name that is new is read from today's. */
async function agentIn(checkout: Checkout, text: string, config?: Config): Promise<Agent> {
  const wanted = text.replace(/^[^:=]+=/, "").trim();
  const { file, folder: today = "." } = config ?? {};
  const folder = counterpart(checkout, today);
  for (const path of file ? [join(folder, file), join(today, file)].filter(existsSync) : []) {
    const declaration = (await declarationsIn(path)).find(({ name }) => name === wanted);
    if (!declaration) continue;
    refuseFullPaths(checkout, declaration);
    return parseAgent(text, [defineAgent(declaration, folder)]);
  }
  refuseFullPaths(checkout, text);
  return parseAgent(text, [], counterpart(checkout, "."));
}

/** The agent that `text` named at a commit, under the name `NAME@COMMIT`. */
export async function agentAt(ref: string, text: string, config?: Config): Promise<Agent> {
  let checkout: Checkout | undefined;
  try {
    checkout = checkOut(ref, resolve(config?.folder ?? "."));
    const agent = withPrice(await agentIn(checkout, text, config), config?.prices);
    const { folder = checkout.copy } = agent.hosting ?? {};
    if (!isInside(checkout.copy, folder) || !existsSync(folder)) {
      throw new InputError(`The folder in which ${agent.name} runs is not part of that commit.`);
    }
    return { ...agent, name: `${agent.name}@${checkout.commit.slice(0, 7)}` };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const name = oneLine(ref, 80);
    // The user knows a file by its path in the repository, and not by that of the copy.
    const parts = checkout ? error.message.split(checkout.copy + sep) : [error.message];
    const hint = parts.length > 1 ? ", which has only the files committed there" : "";
    throw new InputError(`Cannot take the baseline from "${name}"${hint}. ${parts.join("")}`);
  }
}
