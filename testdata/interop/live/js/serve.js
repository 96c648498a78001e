// Runs a server of the official JS SDK on loopback, prints its URL, and serves until standard input closes.
//
//   node serve.js SERVER[:EXECUTOR] BINDING...
//
// SERVER is "0.3.14", "1.3.0" or "1.3.0+compat". The card offers the bindings in the order given, in each version that
// the server speaks. EXECUTOR is a key of "executors" below. Without one, a message ends the process with a failure.
import { once } from "node:events";
import { promisify } from "node:util";

import grpc from "@grpc/grpc-js";
import express from "express";

const [deployment, ...bindings] = process.argv.slice(2);
const [serverName, executorName] = deployment.split(":");
const streaming = executorName !== undefined;
const [release, option] = serverName.split("+");
const legacyCompat = { enabled: option === "compat" };

const sdk = await import(`a2a-${release}`);
const core = await import(`a2a-${release}/server`);
const overHTTP = await import(`a2a-${release}/server/express`);
const overGRPC = await import(`a2a-${release}/server/grpc`);

const app = express();
const httpServer = app.listen(0, "127.0.0.1");
await once(httpServer, "listening");
const url = `http://127.0.0.1:${httpServer.address().port}`;

const grpcServer = new grpc.Server();
const bind = promisify(grpcServer.bindAsync.bind(grpcServer));
const grpcPort = await bind("127.0.0.1:0", grpc.ServerCredentials.createInsecure());

const addresses = { JSONRPC: `${url}/rpc`, "HTTP+JSON": `${url}/rest`, GRPC: `127.0.0.1:${grpcPort}` };

function card(name) {
  const common = {
    name,
    description: "Answers tide questions",
    version: "1",
    defaultInputModes: ["text/plain"],
    defaultOutputModes: ["text/plain"],
    skills: [{ id: "tide", name: "Tide", description: "Gives the tide", tags: ["sea"] }],
  };
  if (release === "0.3.14") {
    return {
      ...common,
      protocolVersion: "0.3.0",
      url: addresses[bindings[0]],
      preferredTransport: bindings[0],
      additionalInterfaces: bindings.map((transport) => ({ url: addresses[transport], transport })),
      capabilities: { streaming },
      supportsAuthenticatedExtendedCard: true,
    };
  }
  const versions = legacyCompat.enabled ? ["1.0", "0.3"] : ["1.0"];
  const supportedInterfaces = versions.flatMap((protocolVersion) =>
    bindings.map((protocolBinding) => ({ url: addresses[protocolBinding], protocolBinding, protocolVersion })),
  );
  const capabilities = { extendedAgentCard: true, streaming };
  return sdk.AgentCard.fromJSON({ ...common, supportedInterfaces, capabilities });
}

function exitOnWork() {
  console.error("the agent was asked to start or cancel work");
  process.exit(1);
}

// These are the parts, roles and states as an executor of each generation writes them.
const answer = "The tide is high.";
const values03 = { part: { kind: "text", text: answer }, agent: "agent", working: "working", completed: "completed" };
const part10 = { content: { $case: "text", value: answer }, filename: "", mediaType: "" };
const values10 = { part: part10, agent: 2, working: 2, completed: 3 };

// These wrap an event as an executor of each generation does.
const kinds03 = { task: "task", message: "message", statusUpdate: "status-update", artifactUpdate: "artifact-update" };
const event03 = (kind, data) => ({ kind: kinds03[kind], ...data });
const event10 = (kind, data) => ({ kind, data });

// The 1.0 SDK cannot write an event to gRPC unless its empty strings and lists are there too.
function taskEvents(event, values, { taskId, contextId, userMessage }) {
  const artifact = { artifactId: "answer", name: "", description: "", parts: [values.part], extensions: [] };
  return [
    event("task", { id: taskId, contextId, status: { state: values.working }, history: [userMessage], artifacts: [] }),
    event("artifactUpdate", { taskId, contextId, artifact, append: false, lastChunk: true }),
    event("statusUpdate", { taskId, contextId, status: { state: values.completed }, final: true }),
  ];
}

function messageEvents(event, values, { contextId }) {
  const empty = { taskId: "", extensions: [], referenceTaskIds: [] };
  return [event("message", { ...empty, messageId: "answer", contextId, role: values.agent, parts: [values.part] })];
}

// Each executor returns the events that it publishes for a request.
const executors = {
  "0.3": (request) => taskEvents(event03, values03, request),
  "1.0": (request) => taskEvents(event10, values10, request),
  "old-parts": (request) => taskEvents(event10, { ...values10, part: values03.part }, request),
  "old-states": (request) => taskEvents(event10, { ...values03, part: values10.part }, request),
  "old-message": (request) => messageEvents(event10, values03, request),
  "new-values": (request) => taskEvents(event03, values10, request),
};

async function execute(request, bus) {
  for (const event of executors[executorName](request)) {
    bus.publish(event);
  }
  bus.finished();
}

// The events of 0.3 crash the 1.0 SDK. The process still ends then, but that is no failure of the test.
if (release === "1.3.0" && executorName === "0.3") {
  process.on("uncaughtException", () => process.exit(0));
}

const executor = executorName ? { execute, async cancelTask() {} } : { execute: exitOnWork, cancelTask: exitOnWork };
const requestHandler = new core.DefaultRequestHandler(
  card("Tide"),
  new core.InMemoryTaskStore(),
  executor,
  undefined,
  undefined,
  undefined,
  async () => card("Tide, extended"),
);
const options = { requestHandler, userBuilder: overHTTP.UserBuilder.noAuthentication, legacyCompat };

app.use("/.well-known/agent-card.json", overHTTP.agentCardHandler({ agentCardProvider: requestHandler, legacyCompat }));
app.use("/rpc", overHTTP.jsonRpcHandler(options));
app.use("/rest", overHTTP.restHandler(options));
grpcServer.addService(overGRPC.A2AService, overGRPC.grpcService(options));
if (legacyCompat.enabled) {
  const legacy = await import(`a2a-${release}/compat/v0_3/server/grpc`);
  grpcServer.addService(legacy.LegacyA2AService, legacy.legacyGrpcService(options));
}

console.log(url);
await once(process.stdin.resume(), "end");
process.exit(0);
