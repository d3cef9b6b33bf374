import type { Reply } from "./model.ts";

// How each family of templates marks thinking that its server has left in the text.
const OPENING =
  /<(?:seed:)?(?:think|thinking|thought)>|\[THINK\]|◁think▷|<\|channel>thought|<\|channel\|>analysis<\|message\|>/;
const CLOSING =
  /<\/(?:seed:)?(?:think|thinking|thought)>|\[\/THINK\]|◁\/think▷|<channel\|>|<\|end\|><\|start\|>assistant(?:<\|channel\|>final<\|message\|>)?/;

/** The opening tag may be in the template, and the closing one cut off. */
function split(text: string): { answer: string; thoughts: string[] } {
  const closed = text.split(CLOSING);
  const [answer = "", ...open] = (closed.pop() ?? "").split(OPENING);
  return { answer, thoughts: [...closed.flatMap((part) => part.split(OPENING)), ...open] };
}

export function withoutThinking(text: string): string {
  return split(text).answer;
}

/** Moves thinking out of a reply's text, so that a log holds it in one place for every server. */
export function separateThinking(reply: Reply): Reply {
  const { answer, thoughts } = split(reply.text);
  if (thoughts.length === 0) return reply;
  const thinking = [reply.thinking, ...thoughts].map((part) => part?.trim()).filter(Boolean);
  return { ...reply, text: answer.trim(), thinking: thinking.join("\n") };
}
