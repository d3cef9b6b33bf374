import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/** Writes the licence of each library that one of the bundled files belongs to. */
export function writeNotices(files) {
  const folders = files.map((file) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0]);
  const notices = [...new Set(folders.filter(Boolean))].sort().map((folder) => {
    const { name, version, license, repository } = JSON.parse(
      readFileSync(join(folder, "package.json")),
    );
    const texts = readdirSync(folder)
      .filter((file) => /^(licen[cs]e|copying|notice)/i.test(file))
      .map((file) => readFileSync(join(folder, file), "utf8").trim());
    // The Mozilla licence asks that users be told where its text and the source are.
    if (license === "MPL-2.0") {
      texts.push(
        `Unmodified. Source: ${repository.url ?? repository}. Licence: https://mozilla.org/MPL/2.0/`,
      );
    }
    return [`${name} ${version} (${license})`, ...texts].join("\n\n");
  });
  writeFileSync("dist/THIRD-PARTY-NOTICES.txt", `${notices.join(`\n\n${"-".repeat(80)}\n\n`)}\n`);
}
