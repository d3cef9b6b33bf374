export { type AdjustedMeans, adjustMeans } from "./adjusted-means.ts";
export { Z95 } from "./distributions.ts";
export { type Estimate, estimateMean, meanOf } from "./means.ts";
export { Numbers } from "./numbers.ts";
export { type Choice, Planner } from "./pairing.ts";
export { ELO, expectedError, type RatingOptions, type Ratings, rate } from "./ratings.ts";
export { type Comparison, Samples } from "./samples.ts";
export { Scores } from "./scores.ts";
export { SequentialTest } from "./sequential.ts";
