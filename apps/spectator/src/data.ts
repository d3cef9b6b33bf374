// The page takes types, and nothing else, from the other packages.
export type * from "../../../packages/review/src/page/data.ts";
