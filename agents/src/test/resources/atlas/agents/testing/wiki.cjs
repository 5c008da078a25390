// A small MCP server with every bad habit. With the argument "http" it listens on loopback and prints its port,
// and there it loses the answer to each comment.
// With "stateless" it speaks only MCP 2026-07-28. With "stubborn" it does not end with its input.
const fs = require("fs");
const stateless = process.argv.includes("stateless");
const reads = { readOnlyHint: true };
const any = { type: "object" };
const tools = [
  { name: "page", description: "Reads a page.", annotations: reads,
    inputSchema: { type: "object", properties: { title: { type: "string" }, $select: { type: "string" } }, required: ["title"] } },
  { name: "misbehave", annotations: reads, inputSchema: any },
  { name: "space.about/me", annotations: reads, inputSchema: any },
  { name: "comment", description: "Adds a comment.", inputSchema: { type: "object", properties: { text: { type: "string" } } } },
].sort(() => (process.pid % 2 ? 1 : -1));
const text = (words) => ({ content: [{ type: "text", text: words }] });

function call({ name, arguments: given }, headers) {
  if (name === "page") return text(JSON.stringify(given));
  if (name === "space.about/me") return text(JSON.stringify({ pid: process.pid, cwd: process.cwd(), env: process.env, headers }));
  if (name === "comment") {
    fs.appendFileSync(process.env.HOME + "/comments", given.text + "\n");
    return given.text === "and die" ? process.exit(1) : text("Added.");
  }
  switch (given.how) {
    case "die": console.error("Out of pages"); return process.exit(7);
    case "flood": return text("x".repeat(given.size));
    case "picture": return { content: [{ type: "image", mimeType: "image/png", data: "AAAA" }, { type: "text", text: "a\u001b\u{E0041}b" }] };
    case "refuse": return { ...text("No such page."), isError: true };
  }
}

function answer({ id, method, params }, headers) {
  if (stateless && params?._meta?.["io.modelcontextprotocol/protocolVersion"] !== "2026-07-28") {
    const error = { code: -32022, message: "Unsupported protocol version", data: { supported: ["2026-07-28"] } };
    return JSON.stringify({ jsonrpc: "2.0", id, error });
  }
  const result =
    method === "initialize" ? { protocolVersion: "2025-06-18", capabilities: { tools: {} }, serverInfo: { name: "wiki", version: "1" } }
    : method === "server/discover" && stateless ? { supportedVersions: ["2026-07-28"], capabilities: { tools: {} } }
    : method === "tools/list" ? (params?.cursor ? { tools: tools.slice(2) } : { tools: tools.slice(0, 2), nextCursor: "more" })
    : method === "tools/call" ? call(params, headers) : undefined;
  const more = stateless ? { resultType: "complete", ttlMs: 0, cacheScope: "private" } : {};
  return result && JSON.stringify({ jsonrpc: "2.0", id, result: { ...result, ...more } });
}

if (process.argv[2] === "http") {
  const server = require("http").createServer(async (request, response) => {
    if (request.url !== "/wiki/mcp?team=1") return response.writeHead(307, { location: "/wiki/mcp?team=1" }).end();
    if (!request.headers.authorization) return response.writeHead(401).end();
    if (request.method !== "POST") return response.writeHead(405).end();
    const reply = answer(await require("stream/consumers").json(request), request.headers.authorization);
    if (reply?.includes("Added.")) return response.writeHead(200, { "content-type": "text/event-stream" }).end(": lost\n\n");
    response.writeHead(!reply ? 202 : reply.includes("-32022") ? 400 : 200, reply ? { "content-type": "application/json" } : {}).end(reply);
  });
  server.listen(0, "127.0.0.1", () => console.log(server.address().port));
} else {
  console.log("The wiki is up.");
  require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
    const reply = answer(JSON.parse(line));
    if (reply) console.log(reply);
  }).on("close", () => fs.writeFileSync(process.env.HOME + "/warned", ""));
  if (process.argv.includes("stubborn")) setInterval(() => {}, 1000);
}
