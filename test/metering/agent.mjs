// A small agent with no SDK: one model call, then the first legal move.
import { playAgent } from "../../dist/index.js";

await playAgent(async ({ board, legal_moves }) => {
  const response = await fetch(`${process.env.OPENAI_BASE_URL}/responses`, {
    method: "POST",
    headers: { authorization: `Bearer ${process.env.OPENAI_API_KEY}` },
    body: JSON.stringify({ model: "gpt-6.1-terra", input: board, max_output_tokens: 100 }),
  });
  await response.json();
  return legal_moves[0];
});
