// Runs a server of the official JS SDK on loopback, prints its URL, and serves until standard input closes.
//
//   node serve.js SERVER BINDING...
//
// SERVER is "0.3.14", "1.3.0" or "1.3.0+compat". The card offers the bindings in the order given, in each version that
// the server speaks. A message ends the process with a failure.
import { once } from "node:events";
import { promisify } from "node:util";

import grpc from "@grpc/grpc-js";
import express from "express";

const [serverName, ...bindings] = process.argv.slice(2);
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
      capabilities: {},
      supportsAuthenticatedExtendedCard: true,
    };
  }
  const versions = legacyCompat.enabled ? ["1.0", "0.3"] : ["1.0"];
  const supportedInterfaces = versions.flatMap((protocolVersion) =>
    bindings.map((protocolBinding) => ({ url: addresses[protocolBinding], protocolBinding, protocolVersion })),
  );
  return sdk.AgentCard.fromJSON({ ...common, supportedInterfaces, capabilities: { extendedAgentCard: true } });
}

function exitOnWork() {
  console.error("the agent was asked to start or cancel work");
  process.exit(1);
}

const requestHandler = new core.DefaultRequestHandler(
  card("Tide"),
  new core.InMemoryTaskStore(),
  { execute: exitOnWork, cancelTask: exitOnWork },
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
