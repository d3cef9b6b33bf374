// The `body` setting: request fields that only one server knows.
import { InputError, oneLine } from "@tiltyard/engine";
import type { AgentSettings } from "./settings.ts";

const SIZE_LIMIT = 16_384;

/** Fields that would defeat the cap or make the log untrue, each with why it is refused. */
const REFUSED: [fields: RegExp, reason: string][] = [
  [
    /^(max(new|completion|output)?tokens(tosample)?|maxlength|(n|num)predict)$/,
    "the spending cap rests on it. Use the max_tokens setting",
  ],
  [/^(n|ncmpl|bestof|candidatecount|numgenerations)$/, "each call is for one reply"],
  [/^(servicetier|speed)$/, "it changes the price. Use the tier setting"],
  [/^(model|models|fallbacks?|preset)$/, "the agent's spec names the model"],
  [/^(stream|streamoptions|background|usage)$/, "a reply and its token counts must be streamed"],
  [
    /^(messages|input|prompt|system|instructions|tools|functions|conversation|previousresponseid|cachedcontent|truncation|truncateprompttokens|contextmanagement)$/,
    "the log must hold what the model was shown. Use the system setting for more text",
  ],
  [
    /^(plugins|mcpservers|container|inferencegeo|cachecontrol|prediction|audio|(response)?modalities|compoundcustom|enablecodeinterpreter)$|^(?!disable|.*beam).*(search|grounding)/,
    "it is charged at a price that the spending cap does not count",
  ],
];

/** Servers read the fields of these objects as they do those at the top. */
const WRAPPERS = /^(extrabody|google|options|generationconfig|samplingparams)$/;

function checkFields(fields: object): void {
  for (const [field, value] of Object.entries(fields)) {
    // Some servers ignore letter case, and some take camel case as well.
    const name = field.toLowerCase().replace(/[_-]/g, "");
    const reason = REFUSED.find(([refused]) => refused.test(name))?.[1];
    if (reason) throw new InputError(`body cannot set ${oneLine(field, 40)}: ${reason}.`);
    if (WRAPPERS.test(name)) checkFields(Object(value));
  }
}

/** The body as JSON holds it, with its keys sorted so that their order makes no other agent. */
function canonical(body: object): Record<string, unknown> {
  let text: string;
  try {
    text = JSON.stringify(body);
  } catch {
    throw new InputError("body must be plain JSON.");
  }
  if (text.length > SIZE_LIMIT) throw new InputError("body is over the limit of 16 KiB.");
  const fields = Object.entries(JSON.parse(text));
  return Object.fromEntries(fields.sort(([one], [other]) => (one < other ? -1 : 1)));
}

/** Refuses a field that Tiltyard must control, or that another setting also sets. */
export function checkedBody(settings: AgentSettings): Record<string, unknown> | undefined {
  const body = canonical(settings.body ?? {});
  checkFields(body);
  const effort = body.reasoning_effort ?? Object(body.reasoning ?? body.output_config).effort;
  const twice = Object.entries({ effort, temperature: body.temperature }).find(
    ([name, value]) => value !== undefined && Reflect.get(settings, name) !== undefined,
  );
  if (twice) throw new InputError(`${twice[0]} is given both as a setting and in body.`);
  return Object.keys(body).length > 0 ? body : undefined;
}
