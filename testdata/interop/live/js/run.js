// Puts cards through the official JS clients. Each line of input is one card in base64, and each line of output
// is the list of observations for that card. Every fetch is a stub, and no gRPC call is made, so nothing is dialled.
import { createInterface } from "node:readline";

import * as sdk03 from "a2a-0.3.14/client";
import * as sdk10 from "a2a-1.3.0/client";
import { GrpcTransportFactory } from "a2a-1.3.0/client/grpc";

const clients = [
  { name: "js-0.3.14", sdk: sdk03, requirements: requirements03, scheme: scheme03 },
  { name: "js-1.3.0", sdk: sdk10, requirements: requirements10, scheme: scheme10 },
  { name: "js-1.3.0+compat", sdk: sdk10, requirements: requirements10, scheme: scheme10, compat: true },
];

const recorded = new Error("the request was recorded and not sent");

async function observe(client, bytes) {
  const seen = { client: client.name, stage: "parse" };
  const options = client.compat ? { legacyCompat: { enabled: true } } : {};
  try {
    const fetchImpl = async () => new Response(bytes);
    const resolver = new client.sdk.DefaultAgentCardResolver({ ...options, fetchImpl });
    const card = await resolver.resolve("https://card.invalid");

    seen.stage = "choose";
    seen.schemes = Object.fromEntries(entries(card?.securitySchemes).map(([name, s]) => [name, client.scheme(s)]));
    seen.requirements = client.requirements(card);
    const factory = new client.sdk.ClientFactory({
      transports: transportsOf(client, options, seen),
      cardResolver: { resolve: async () => card },
    });
    const built = await factory.createFromUrl("https://card.invalid");

    seen.stage = "call";
    if (seen.binding !== "GRPC") {
      await built.getTask({ id: "task" });
    }
  } catch (error) {
    if (error !== recorded) {
      seen.error = `${error.name}: ${error.message}`;
    }
  }
  return seen;
}

// transportsOf returns the SDK's own transport factories, each of which also records the address that it is given.
function transportsOf(client, options, seen) {
  const fetchImpl = async (url, init) => {
    const request = new Request(url, init); // This throws what fetch throws for an address that it cannot use.
    seen.request = { method: request.method, url: request.url, body: await request.text() };
    throw recorded;
  };
  const factories = [
    new client.sdk.JsonRpcTransportFactory({ ...options, fetchImpl }),
    new client.sdk.RestTransportFactory({ ...options, fetchImpl }),
  ];
  if (client.compat) {
    factories.push(new GrpcTransportFactory(options));
  }
  return factories.map((factory) => ({
    protocolName: factory.protocolName,
    async create(url, card) {
      const transport = await factory.create(url, card);
      seen.url = String(url ?? "");
      seen.binding = factory.protocolName;
      seen.version = transport.protocolVersion ?? "0.3";
      return transport;
    },
  }));
}

const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);
const entries = (value) => (isObject(value) ? Object.entries(value) : []);
const items = (value) => (Array.isArray(value) ? value : []);
const text = (value) => (typeof value === "string" ? value : "");

// The functions below read a card as code that is written against the SDK's types would. "?" is what it cannot read.

function scopes(list) {
  return Array.isArray(list) ? list.map((scope) => text(scope) || "?") : ["?"];
}

function requirements03(card) {
  return items(card?.security).map((item) =>
    Object.fromEntries(entries(item).map(([name, list]) => [name, scopes(list)])),
  );
}

function requirements10(card) {
  return items(card?.securityRequirements).map((item) =>
    Object.fromEntries(entries(item?.schemes).map(([name, list]) => [name, scopes(list?.list ?? [])])),
  );
}

function scheme03(scheme) {
  switch (scheme?.type) {
    case "apiKey":
      return `apiKey:${text(scheme.in)}:${text(scheme.name)}`;
    case "http":
      return `http:${text(scheme.scheme)}`;
    case "oauth2": {
      const flows = ["authorizationCode", "clientCredentials", "implicit", "password"];
      return `oauth2:${flows.filter((flow) => isObject(scheme.flows?.[flow])).join("+")}`;
    }
    case "openIdConnect":
      return `openIdConnect:${text(scheme.openIdConnectUrl)}`;
    case "mutualTLS":
      return "mutualTLS";
  }
  return "?";
}

function scheme10(scheme) {
  const value = scheme?.scheme?.value;
  switch (scheme?.scheme?.$case) {
    case "apiKeySecurityScheme":
      return `apiKey:${text(value?.location)}:${text(value?.name)}`;
    case "httpAuthSecurityScheme":
      return `http:${text(value?.scheme)}`;
    case "oauth2SecurityScheme":
      return `oauth2:${text(value?.flows?.flow?.$case)}`;
    case "openIdConnectSecurityScheme":
      return `openIdConnect:${text(value?.openIdConnectUrl)}`;
    case "mtlsSecurityScheme":
      return "mutualTLS";
  }
  return "?";
}

for await (const line of createInterface({ input: process.stdin })) {
  const observations = [];
  for (const client of clients) {
    observations.push(await observe(client, Buffer.from(line, "base64")));
  }
  console.log(JSON.stringify(observations));
}
