/** Limits that several rooms share. A limit that belongs to one room lives in that room. */

export const SECOND_MS = 1000;
export const MINUTE_MS = 60 * SECOND_MS;
export const HOUR_MS = 60 * MINUTE_MS;
export const DAY_MS = 24 * HOUR_MS;

export const MIB = 1024 * 1024;

/** Markers included. Some MCP clients cut longer results in the middle. */
export const DEFAULT_RESULT_CHARS = 10_000;

export const TOOL_DEADLINE_MS = 60 * SECOND_MS;
