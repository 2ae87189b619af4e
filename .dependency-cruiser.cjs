// Imports point downward only. docs/architecture.md says what each room is for.
const RESEARCH = ["cve", "advisories", "kb", "web", "darkweb", "files"].map((name) => `research/${name}`);
/** The pure files of the parser, which say what goes in and what comes out. */
const PARSER_CONTRACT = "parser/(result|request|credentials)\\.ts";

/** Each room, from the top down, with the rooms whose code it may run. All but the parser may use `core`. */
const ROOMS = {
  cli: [
    "app",
    "server",
    "mcp",
    "agent",
    "chat",
    "engagements",
    "loop",
    "claims",
    "tools",
    "projects",
    "audit",
    "research",
    "models",
    "accounts",
    "mirrors",
    "inventory",
    "versions",
    "net",
    "store/home\\.ts",
  ],
  app: [
    "server",
    "mcp",
    "chat",
    "loop",
    "tools",
    "projects",
    "audit",
    "research",
    "models",
    "accounts",
    "mirrors",
    "sandbox",
    "inventory",
    "versions",
    "net",
    "store",
  ],
  server: ["mirrors/(names|schema)\\.ts", "chat", "mcp", "tools", "models", "accounts", "research/files"],
  mcp: ["tools"],
  chat: ["loop", "claims", "tools", "models", "store", "research/files"],
  agent: ["engagements", "loop", "claims", "tools", "models", "store", PARSER_CONTRACT],
  engagements: ["store", PARSER_CONTRACT],
  loop: ["claims", "models", "accounts/money\\.ts"],
  claims: [],
  tools: ["audit", "research", "versions", "store", PARSER_CONTRACT],
  projects: ["audit", "research/cve", "net", "store"],
  audit: ["research/advisories", "inventory", "versions"],
  ...Object.fromEntries(
    RESEARCH.map((room) => [room, ["mirrors", "sandbox", "versions", "net", "store", PARSER_CONTRACT]]),
  ),
  models: ["net", "accounts"],
  accounts: ["store"],
  mirrors: ["net"],
  sandbox: [],
  parser: ["core/(message|coded)\\.ts"],
  inventory: ["versions"],
  versions: [],
  net: [],
  store: [],
  core: [],
};

const within = (rooms) => `^src/(${rooms.join("|")})(/|$)`;
const TESTS = "\\.test\\.tsx?$|/testdata/";

const roomRules = Object.entries(ROOMS).flatMap(([room, allowed], index, all) => {
  const above = all.slice(0, index).map(([name]) => name);
  const from = { path: within([room]) };
  const mayRun = [room, ...allowed, ...(room === "parser" ? [] : ["core"])];
  return [
    {
      name: `${room}-imports`,
      severity: "error",
      from,
      to: { path: "^src/", pathNot: within(mayRun), dependencyTypesNot: ["type-only"] },
    },
    { name: `${room}-never-looks-up`, severity: "error", from, to: { path: within(above) } },
  ];
});

module.exports = {
  forbidden: [
    ...roomRules,
    {
      name: "server-never-agent",
      severity: "error",
      from: { path: "^src/server/" },
      to: { path: "^src/agent/", reachable: true },
    },
    {
      name: "ui-imports-types-only",
      severity: "error",
      from: { path: "^ui/" },
      to: { path: "^src/", dependencyTypesNot: ["type-only"] },
    },
    {
      name: "outbound-only-in-net",
      severity: "error",
      from: { pathNot: "^src/(net/|server/server\\.ts)" },
      to: {
        path: "^(node:)?(https?|http2|tls|dgram|dns)(/|$)|node_modules/(undici|socks)/",
        dependencyTypesNot: ["type-only"],
      },
    },
    {
      name: "processes-only-in-agent-and-sandbox",
      severity: "error",
      from: { pathNot: "^src/(agent|sandbox)/" },
      to: { path: "^(node:)?child_process$", dependencyTypesNot: ["type-only"] },
    },
    {
      name: "decisions-applied-only-in-audit",
      severity: "error",
      from: { pathNot: "^src/audit/" },
      to: { path: "^src/audit/decisions\\.ts", dependencyTypesNot: ["type-only"] },
    },
    {
      name: "inventory-sees-only-a-tree",
      severity: "error",
      from: { path: "^src/inventory/", pathNot: "^src/inventory/disk-tree\\.ts" },
      to: { path: "^(node:)?fs(/|$)" },
    },
    {
      name: "no-cycles",
      severity: "error",
      from: {},
      to: { circular: true },
    },
    { name: "no-unresolved", severity: "error", from: {}, to: { couldNotResolve: true } },
  ],
  options: {
    exclude: TESTS,
    doNotFollow: "node_modules",
    tsPreCompilationDeps: true,
    enhancedResolveOptions: {
      exportsFields: ["exports"],
      conditionNames: ["import", "require", "node", "default", "types"],
    },
  },
};
