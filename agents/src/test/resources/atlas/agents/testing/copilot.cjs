// Stands in for `copilot --server --stdio`, with the events in the order that version 1.0.102 sends them.
const fs = require("node:fs");
const path = require("node:path");

const file = (name) => path.resolve(__dirname, name);
const load = (name) => JSON.parse(fs.readFileSync(file(name), "utf8"));
const save = (name, value) => fs.writeFileSync(file(name), JSON.stringify(value));
const log = (method, params) => fs.appendFileSync(file("calls.jsonl"), JSON.stringify({ method, params }) + "\n");

const records = {};

function open({ sessionId, configDir }) {
  fs.mkdirSync(configDir, { recursive: true });
  return (records[sessionId] = path.join(configDir, "events.json"));
}

function send(message) {
  const body = JSON.stringify({ jsonrpc: "2.0", ...message });
  process.stdout.write(`Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`);
}

function emit(sessionId, type, data = {}) {
  save(records[sessionId], [...load(records[sessionId]), { type, data }]);
  send({ method: "session.event", params: { sessionId, event: { type, data } } });
}

function pending(sessionId) {
  const count = (type) => load(records[sessionId]).filter((event) => event.type === type).length;
  return count("external_tool.requested") - count("tool.execution_complete");
}

function askTheModel(sessionId) {
  const script = load("script.json");
  const reply = script.replies.length > 1 ? script.replies.shift() : script.replies[0];
  const number = ++script.asked;
  save("script.json", script);
  if (reply.dies) {
    process.stderr.write(reply.dies);
    process.exit(7);
  }
  if (reply.silent) return;
  if (reply.error) {
    emit(sessionId, "session.error", reply.error);
    return emit(sessionId, "session.idle");
  }
  const toolRequests = (reply.calls ?? []).map((call, at) => ({
    toolCallId: `call-${number}-${at}`,
    name: call.tool,
    arguments: JSON.parse(call.arguments),
  }));
  const finishReason = reply.stop ?? (toolRequests.length ? "tool_calls" : "stop");
  const tokens = { inputTokens: 1000, cacheReadTokens: 600, cacheWriteTokens: 100, outputTokens: 20 };
  emit(sessionId, "assistant.usage", { ...tokens, finishReason });
  emit(sessionId, "assistant.message", { content: reply.text ?? "", chunkIndex: 0, chunkCount: 2 });
  emit(sessionId, "assistant.message", { content: "", toolRequests, chunkIndex: 1, chunkCount: 2 });
  for (const { toolCallId } of toolRequests) {
    emit(sessionId, "external_tool.requested", { toolCallId, requestId: `for-${toolCallId}` });
  }
  if (!toolRequests.length) {
    emit(sessionId, "assistant.turn_end");
    emit(sessionId, "session.idle");
  }
}

const methods = {
  connect: () => ({ protocolVersion: load("script.json").protocol }),
  "auth.getStatus": () => ({ isAuthenticated: load("script.json").signedIn }),
  "models.list": () => ({ models: load("script.json").models }),
  "session.create": (session) => save(open(session), []),
  "session.resume": (session) => void load(open(session)),
  "session.getMessages": ({ sessionId }) => ({ events: load(records[sessionId]) }),
  "session.options.update": () => {},
  "session.suspend": () => {},
  "session.destroy": () => {},
  "session.abort": () => {},
  "session.send": ({ sessionId }) => void (pending(sessionId) || setImmediate(askTheModel, sessionId)),
  "session.sendMessages": ({ sessionId }) => void setImmediate(askTheModel, sessionId),
  "session.tools.handlePendingToolCall": ({ sessionId, requestId, result }) => {
    const toolCallId = requestId.slice("for-".length);
    emit(sessionId, "tool.execution_complete", { toolCallId, result: { content: result.textResultForLlm } });
    if (pending(sessionId)) return;
    emit(sessionId, "assistant.turn_end");
    setImmediate(askTheModel, sessionId);
  },
};

log("start", { variables: process.env, folder: process.cwd() });
let unread = Buffer.alloc(0);
process.stdin.on("data", (bytes) => {
  unread = Buffer.concat([unread, bytes]);
  for (let header; (header = /^Content-Length: (\d+)\r\n\r\n/.exec(unread.toString("latin1", 0, 40))); ) {
    const end = header[0].length + Number(header[1]);
    if (unread.length < end) return;
    const { id, method, params } = JSON.parse(unread.subarray(header[0].length, end));
    unread = unread.subarray(end);
    log(method, params);
    try {
      send({ id, result: methods[method](params) ?? null });
    } catch (error) {
      send({ id, error: { code: -32603, message: error.message } });
    }
  }
});
