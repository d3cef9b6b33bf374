// An agent that knows nothing of metering. It asks through each SDK, then plays the answer and resigns.
import { anthropic } from "@ai-sdk/anthropic";
import { openai } from "@ai-sdk/openai";
import Anthropic from "@anthropic-ai/sdk";
import { Agent, run, setTracingDisabled } from "@openai/agents";
import { generateText, streamText } from "ai";
import OpenAI from "openai";

const [GPT, CLAUDE] = ["gpt-6.1-terra", "claude-sonnet-5-6"];
const prompt = "Your move.";
const messages = [{ role: "user", content: prompt }];
const gpt = new OpenAI();
const claude = new Anthropic();
const message = { model: CLAUDE, max_tokens: 1000, messages };
setTracingDisabled(true);
const agent = new Agent({ name: "player", model: GPT });

const answers = [
  (await claude.messages.create(message)).content[0].text,
  await claude.messages.stream(message).finalText(),
  (await gpt.responses.create({ model: GPT, input: prompt })).output_text,
  (await gpt.responses.stream({ model: GPT, input: prompt }).finalResponse()).output_text,
  (await gpt.chat.completions.create({ model: GPT, messages })).choices[0].message.content,
  (await run(agent, prompt)).finalOutput,
];
let text = "";
for await (const chunk of await gpt.chat.completions.create({
  model: GPT,
  messages,
  stream: true,
})) {
  text += chunk.choices[0].delta.content ?? "";
}
const streamed = await run(agent, prompt, { stream: true });
await streamed.completed;
answers.push(text, streamed.finalOutput);
for (const model of [openai(GPT), openai.chat(GPT), anthropic(CLAUDE)]) {
  answers.push(
    (await generateText({ model, prompt })).text,
    await streamText({ model, prompt }).text,
  );
}
if (new Set(answers).size > 1) throw new Error(`The answers differ: ${answers}`);

for (const [name, input] of [
  ["make_move", { move: answers[0], turn: 1 }],
  ["resign", {}],
]) {
  const response = await fetch(process.env.TILTYARD_URL, {
    method: "POST",
    headers: {
      authorization: `Bearer ${process.env.TILTYARD_TOKEN}`,
      accept: "application/json, text/event-stream",
      "content-type": "application/json",
    },
    body: JSON.stringify({
      jsonrpc: "2.0",
      id: 1,
      method: "tools/call",
      params: { name, arguments: input },
    }),
  });
  console.error(await response.text());
}
