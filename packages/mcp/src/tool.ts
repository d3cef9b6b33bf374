import type { CallToolResult, ServerContext, Tool } from "@modelcontextprotocol/server";
import { type Access, Refusal } from "@tiltyard/arena";
import { describeFaults } from "@tiltyard/engine";
import { z } from "zod";

/** A tool's reply in both forms. Each must be enough alone: many clients show only one. */
export interface Reply {
  text: string;
  data: Record<string, unknown>;
  /** For the client's own use, and not shown to its model. */
  meta?: CallToolResult["_meta"];
}

export interface ToolEntry {
  listing: Tool;
  call(access: Access, input: unknown, context: ServerContext): Promise<CallToolResult>;
}

interface ToolDefinition<Shape extends z.ZodRawShape> {
  name: string;
  description: string;
  input: Shape;
  readOnly: boolean;
  destructive?: boolean;
  meta?: Tool["_meta"];
  run(
    access: Access,
    input: z.infer<z.ZodObject<Shape>>,
    context: ServerContext,
  ): Reply | Promise<Reply>;
}

/** Models send null for an argument that they mean to leave out. */
function withoutNulls(input: unknown): Record<string, unknown> {
  return Object.fromEntries(Object.entries(input ?? {}).filter(([, value]) => value !== null));
}

/** Builds a tool once, so that no request pays for making its schema. */
export function defineTool<Shape extends z.ZodRawShape>(tool: ToolDefinition<Shape>): ToolEntry {
  const schema = z.object(tool.input);
  const { properties, required } = z.toJSONSchema(schema, { io: "output" });
  return {
    listing: {
      name: tool.name,
      description: tool.description,
      inputSchema: {
        type: "object",
        properties,
        ...(required && { required }),
      } as Tool["inputSchema"],
      annotations: {
        readOnlyHint: tool.readOnly,
        destructiveHint: tool.destructive ?? false,
        openWorldHint: false,
      },
      ...(tool.meta && { _meta: tool.meta }),
    },
    async call(access, input, context) {
      const parsed = schema.safeParse(withoutNulls(input));
      if (!parsed.success) {
        throw new Refusal(`Bad arguments for ${tool.name}. ${describeFaults(parsed.error)}`);
      }
      const { text, data, meta } = await tool.run(access, parsed.data, context);
      return {
        content: [{ type: "text", text }],
        structuredContent: data,
        ...(meta && { _meta: meta }),
      };
    },
  };
}
