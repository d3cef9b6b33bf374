// A model for coding agents, which name and wrap tools in their own ways. It speaks Messages,
// Responses and Gemini's format, and makes the calls that `next` gives it.
import { once } from "node:events";
import { createServer } from "node:http";
import { text as readBody } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { STREAMS } from "./fake-streams.ts";

const RESULT = /"type":"(tool_result|function_call_output)"|"functionResponse":/g;

/** How the client wants one of our tools to be named, if it offers that tool. */
function offered(body, tool) {
  const all = (body.tools ?? []).flatMap(
    (entry) =>
      entry.functionDeclarations ??
      entry.tools?.map(({ name }) => ({ name, namespace: entry.name })) ?? [entry],
  );
  const found = all.filter(({ name }) => name?.endsWith(tool));
  if (found.length === 1) return { name: found[0].name, namespace: found[0].namespace };
}

function eventsOf(path, id, call) {
  if (path.includes("GenerateContent")) {
    const part = call ? { functionCall: { name: call.name, args: call.input } } : { text: "Done." };
    return [{ candidates: [{ content: { role: "model", parts: [part] }, finishReason: "STOP" }] }];
  }
  const { input, ...named } = call ?? {};
  const calls = call ? [{ ...named, arguments: JSON.stringify(input) }] : [];
  const usage = { input: 10, output: 10, cacheRead: 0, reasoning: 0 };
  const content = { id, calls, usage, text: call ? undefined : "Done." };
  if (path.includes("/messages")) return STREAMS.messages(content);
  return STREAMS.responses(content).map(({ response, ...event }) => ({
    ...event,
    response: response && {
      id,
      ...response,
      usage: response.usage && { ...response.usage, total_tokens: 20 },
    },
  }));
}

/** `next(n)` gives the tool and input that follow n results, or nothing to end the turn. */
export async function startScriptedModel(next) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const sent = await readBody(request);
    if (request.method !== "POST") return response.writeHead(404).end();
    requests.push(sent);
    const [tool, input] = next(sent.match(RESULT)?.length ?? 0) ?? [];
    const named = tool && offered(JSON.parse(sent), tool);
    response.writeHead(200, { "content-type": "text/event-stream" });
    for (const event of eventsOf(
      request.url,
      `call_${requests.length}`,
      named && { ...named, input },
    )) {
      response.write(
        `${event.type ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`,
      );
    }
    response.end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}`, requests };
}
