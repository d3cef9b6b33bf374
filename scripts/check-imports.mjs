// Holds the sources under the working directory to layers.mjs, and forbids import cycles.
// Imports of types and dynamic imports count, since a reader has to follow them too.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { parseSync, Visitor } from "oxc-parser";
import { ANY_TYPES, LAYERS } from "./layers.mjs";

const workspaceOf = (file) => file.split("/").slice(0, 2).join("/");

function sourceFiles() {
  const folders = ["packages", "apps"]
    .filter((group) => existsSync(group))
    .flatMap((group) => readdirSync(group).map((name) => `${group}/${name}/src`))
    .filter((folder) => existsSync(folder));
  return folders
    .flatMap((folder) =>
      readdirSync(folder, { recursive: true }).map((name) => `${folder}/${name}`),
    )
    .map((file) => file.replaceAll("\\", "/"))
    .filter((file) => /\.tsx?$/.test(file) && !/\.(test|fixture)\.tsx?$/.test(file))
    .sort();
}

/** The file that a specifier names. Undefined for a library. */
function resolve(from, specifier) {
  if (specifier.startsWith(".")) return posix.join(posix.dirname(from), specifier);
  const [, name] = /^@tiltyard\/([^/]+)/.exec(specifier) ?? [];
  // The root package has the name "tiltyard", so the one in packages/tiltyard is "library".
  return name && `packages/${name === "library" ? "tiltyard" : name}/src/index.ts`;
}

function importsOf(from) {
  const { program, errors } = parseSync(from, readFileSync(from, "utf8"));
  if (errors.length > 0) throw new Error(`Cannot parse ${from}: ${errors[0].message}`);
  const found = [];
  function note({ type, source, importKind, exportKind }) {
    const to = typeof source?.value === "string" && resolve(from, source.value);
    const typesOnly = type === "TSImportType" || (importKind ?? exportKind) === "type";
    if (to) found.push({ from, to, typesOnly });
  }
  new Visitor({
    ImportDeclaration: note,
    ImportExpression: note,
    ExportNamedDeclaration: note,
    ExportAllDeclaration: note,
    TSImportType: note,
  }).visit(program);
  return found;
}

function layerProblems({ from, to, typesOnly }) {
  const [own, other] = [workspaceOf(from), workspaceOf(to)];
  if (own === other || (typesOnly && ANY_TYPES.includes(own))) return [];
  const allowed = LAYERS[own] ?? [];
  if (allowed.some((name) => other === `packages/${name}`)) return [];
  return [`${from} imports ${other}, but ${own} may import ${allowed.join(", ") || "no package"}.`];
}

/**
 * The two folders that an import joins, seen from the deepest folder that holds both files: a
 * subfolder counts with all that is in it, and that folder's own files count as one, `FOLDER/*`.
 * A package's entry point stands alone, since its job is to import the rest.
 */
function foldersOf({ from, to }) {
  const paths = [from.split("/"), to.split("/")];
  const depth = paths[0].findIndex((part, index) => part !== paths[1][index]);
  return paths.map((parts) => {
    if (depth < parts.length - 1) return parts.slice(0, depth + 1).join("/");
    const isEntry = parts.length === 4 && /^(index|main)\.tsx?$/.test(parts[3]);
    return isEntry ? parts.join("/") : [...parts.slice(0, -1), "*"].join("/");
  });
}

/** Files of one folder are each a node. A cycle through any other file is also one of folders. */
function nodesOf(one) {
  return posix.dirname(one.from) === posix.dirname(one.to) ? [one.from, one.to] : foldersOf(one);
}

/** Reports a cycle for each edge that closes one in a depth-first search. */
function cycleProblems(imports) {
  const graph = new Map();
  for (const one of imports) {
    const [from, to] = nodesOf(one);
    if (from === to) continue;
    const edges = graph.get(from) ?? new Map();
    graph.set(from, edges.set(to, [...(edges.get(to) ?? []), one]));
  }
  function describe(cycle) {
    const steps = cycle.slice(1).map((folder, index) => {
      const [{ from, to }, ...more] = graph.get(cycle[index]).get(folder);
      return `\n  ${from} imports ${to}${more.length > 0 ? ` (and ${more.length} more)` : ""}`;
    });
    return `Cycle: ${cycle.join(" -> ")}${steps.join("")}`;
  }
  const done = new Set();
  function visit(folder, path) {
    if (path.includes(folder)) return describe([...path.slice(path.indexOf(folder)), folder]);
    if (done.has(folder)) return [];
    done.add(folder);
    return [...(graph.get(folder)?.keys() ?? [])].flatMap((next) => visit(next, [...path, folder]));
  }
  return [...graph.keys()].flatMap((folder) => visit(folder, []));
}

const files = sourceFiles();
const imports = files.flatMap(importsOf);
const unlisted = [...new Set(files.map(workspaceOf))].filter((name) => !(name in LAYERS));
const problems = new Set([
  ...unlisted.map((name) => `${name} has no row in scripts/layers.mjs.`),
  ...imports.flatMap(layerProblems),
  // One import against the layers would otherwise be reported again in every cycle through it.
  ...cycleProblems(imports.filter((one) => layerProblems(one).length === 0)),
]);
for (const problem of problems) console.error(problem);
if (problems.size > 0) process.exitCode = 1;
