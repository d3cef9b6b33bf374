export { type AdjustedMeans, adjustMeans } from "./adjusted-means.ts";
export { Z95 } from "./distributions.ts";
export { type Estimate, estimateMean, meanOf } from "./means.ts";
export { NumberList } from "./number-list.ts";
export { type Choice, Planner } from "./pairing.ts";
export { type Count, compareRates, estimateRate } from "./rates.ts";
export {
  ELO,
  expectedError,
  type RatingOptions,
  type Ratings,
  rate,
  ratesHigher,
} from "./ratings.ts";
export { type Comparison, Samples, type Term } from "./samples.ts";
export { Scores } from "./scores.ts";
export { SequentialTest } from "./sequential.ts";
export { TooManyPlayers } from "./sparse-matrix.ts";
