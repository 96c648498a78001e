// Has the official JS clients call agents on loopback. Each line of input is a plan, and each line of output is the
// conversation that came of it. ../converse.go describes both.
import { randomUUID } from "node:crypto";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";

import * as client03 from "a2a-0.3.14/client";
import * as grpc03 from "a2a-0.3.14/client/grpc";
import { Message, Role, TaskState } from "a2a-1.3.0";
import * as client10 from "a2a-1.3.0/client";
import * as grpc10 from "a2a-1.3.0/client/grpc";

// The functions in sdk03 and sdk10 read a reply as careful code that is written against the SDK's types would.

const items = (value) => (Array.isArray(value) ? value : []);
const textPart = (value) => (typeof value === "string" ? value : "");
const dataPart = (value) => `data:${JSON.stringify(value ?? null)}`;
const filePart = (content) => (content?.length > 0 ? "file:" : "");
const states = ["submitted", "working", "input-required", "completed", "failed"];

function mapValues(object, convert) {
  return Object.fromEntries(Object.entries(object ?? {}).map(([name, value]) => [name, convert(value)]));
}

const sdk03 = {
  ...client03,
  ...grpc03,
  message(content) {
    const part = typeof content === "string" ? { kind: "text", text: content } : { kind: "data", data: content };
    return { kind: "message", messageId: randomUUID(), role: "user", parts: [part] };
  },
  unwrapResult: (result) => sdk03.unwrapEvent(result),
  unwrapEvent(event) {
    const kinds = { task: "task", message: "message", "status-update": "status", "artifact-update": "artifact" };
    return { kind: kinds[event?.kind], value: event };
  },
  role: (role) => ["user", "agent"].find((name) => name === role),
  state: (state) => states.find((name) => name === state),
  part(part) {
    switch (part?.kind) {
      case "text":
        return textPart(part.text);
      case "data":
        return dataPart(part.data);
      case "file":
        return filePart(part.file?.uri ?? part.file?.bytes);
    }
    return "";
  },
  schemeType: (scheme) => scheme.type,
  requirements: (card) => card.security,
};

const sdk10 = {
  ...client10,
  ...grpc10,
  message(content) {
    const part = typeof content === "string" ? { text: content } : { data: content };
    return Message.fromJSON({ messageId: randomUUID(), role: "ROLE_USER", parts: [part] });
  },
  unwrapResult: (result) => ({ kind: "messageId" in result ? "message" : "task", value: result }),
  unwrapEvent(event) {
    const kinds = { task: "task", message: "message", statusUpdate: "status", artifactUpdate: "artifact" };
    return { kind: kinds[event.payload?.$case], value: event.payload?.value };
  },
  role: (role) => ({ [Role.ROLE_USER]: "user", [Role.ROLE_AGENT]: "agent" })[role],
  state: (state) => states.find((name) => TaskState[`TASK_STATE_${name.toUpperCase().replace("-", "_")}`] === state),
  part({ content }) {
    const read = { text: textPart, data: dataPart, raw: filePart, url: filePart }[content?.$case];
    return read?.(content.value) ?? "";
  },
  schemeType: (scheme) => ({ httpAuthSecurityScheme: "http", oauth2SecurityScheme: "oauth2" })[scheme.scheme?.$case],
  requirements: (card) => card.securityRequirements?.map(({ schemes }) => mapValues(schemes, (scopes) => scopes.list)),
};

function summarizeCard(sdk, card) {
  return {
    skills: card.skills.length,
    schemes: mapValues(card.securitySchemes, sdk.schemeType),
    requirements: sdk.requirements(card),
  };
}

function summarizeEvent(sdk, { kind, value }) {
  const partsOf = (...holders) => holders.flatMap((holder) => items(holder?.parts).map(sdk.part));
  switch (kind) {
    case "message":
      return { kind, role: sdk.role(value.role), parts: partsOf(value) };
    case "task": {
      const fromAgent = items(value.history).filter((message) => sdk.role(message?.role) === "agent");
      const parts = partsOf(value.status?.message, ...items(value.artifacts), ...fromAgent);
      return { kind, state: sdk.state(value.status?.state), parts };
    }
    case "status":
      return { kind, state: sdk.state(value.status?.state), parts: partsOf(value.status?.message) };
    case "artifact":
      return { kind, parts: partsOf(value.artifact) };
  }
  return {};
}

function connect(sdk, plan) {
  // The SDK leaves credentials to its user, so this fetch adds the token to every call.
  function fetchImpl(address, init = {}) {
    const headers = new Headers(init.headers);
    if (plan.Token) {
      headers.set("Authorization", `Bearer ${plan.Token}`);
    }
    return fetch(address, { ...init, headers });
  }
  const options = plan.Client.endsWith("+compat") ? { legacyCompat: { enabled: true } } : {};
  const shipped = [
    new sdk.JsonRpcTransportFactory({ ...options, fetchImpl }),
    new sdk.RestTransportFactory({ ...options, fetchImpl }),
    new sdk.GrpcTransportFactory(options),
  ];
  const transports = shipped.filter((factory) => !plan.Binding || factory.protocolName === plan.Binding);
  const cardResolver = new sdk.DefaultAgentCardResolver(options);
  return new sdk.ClientFactory({ transports, cardResolver }).createFromUrl(plan.URL);
}

// Over gRPC, the 0.3 client converts a reply inside a callback, where an exception ends its user's whole process.
// This hands such an exception to the callback as an error, so that the other plans go on.
function surviveCallbacks(grpcClient) {
  const sendMessage = grpcClient.sendMessage.bind(grpcClient);
  grpcClient.sendMessage = (request, metadata, options, callback) =>
    sendMessage(request, metadata, options, (error, response) => {
      try {
        callback(error, response);
      } catch (exception) {
        callback(exception);
      }
    });
}

// Each of these sends a message, and yields the events that its user gets.
const readers = {
  async *send(sdk, client, message, signal) {
    const isRunning = ({ kind, state }) => kind === "task" && (state === "submitted" || state === "working");
    let result = await client.sendMessage({ message }, { signal });
    while (isRunning(summarizeEvent(sdk, sdk.unwrapResult(result)))) {
      await sleep(100, undefined, { signal });
      result = await client.getTask({ id: result.id }, { signal });
    }
    yield sdk.unwrapResult(result);
  },
  async *stream(sdk, client, message, signal) {
    for await (const event of client.sendMessageStream({ message }, { signal })) {
      yield sdk.unwrapEvent(event);
    }
  },
};

async function awaitReply(sdk, client, call, plan) {
  const nanosecondsPerMillisecond = 1e6;
  const signal = AbortSignal.timeout(plan.Patience / nanosecondsPerMillisecond);
  const reply = { events: [] };
  try {
    for await (const event of readers[call](sdk, client, sdk.message(plan.Content), signal)) {
      reply.events.push(summarizeEvent(sdk, event));
    }
  } catch (error) {
    reply.error = signal.aborted ? "" : `${error.name}: ${error.message}`;
  }
  reply.hangs = signal.aborted;
  return reply;
}

async function converse(plan) {
  const sdk = plan.Client === "js-0.3.14" ? sdk03 : sdk10;
  const seen = { cards: [], replies: [] };
  try {
    const client = await connect(sdk, plan);
    if (client.transport.grpcClient) {
      surviveCallbacks(client.transport.grpcClient);
    }
    seen.cards.push(summarizeCard(sdk, client.agentCard));
    for (const call of plan.Calls) {
      if (call === "card") {
        seen.cards.push(summarizeCard(sdk, await client.getAgentCard()));
      } else {
        seen.replies.push(await awaitReply(sdk, client, call, plan));
      }
    }
  } catch (error) {
    seen.error = error.stack;
  }
  return seen;
}

// Plans overlap, since some wait for a reply that never ends. Their conversations are printed in the same order.
let printed = Promise.resolve();
for await (const line of createInterface({ input: process.stdin })) {
  const conversation = converse(JSON.parse(line));
  printed = printed.then(async () => console.log(JSON.stringify(await conversation)));
}
process.exit(0); // The clients have no way to close their gRPC channels.
