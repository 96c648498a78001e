// Has one official JS client fetch an agent's card, send a message, get the extended card, and send again.
// It prints what the client saw as JSON, or ends with the client's error.
//
//   node converse.js RELEASE BINDING URL TOKEN
import { randomUUID } from "node:crypto";

const [release, binding, url, token] = process.argv.slice(2);
const sdk = await import(`a2a-${release}`);
const { ClientFactory, JsonRpcTransportFactory, RestTransportFactory } = await import(`a2a-${release}/client`);
const isOld = release.startsWith("0.");

// The SDK leaves credentials to its user, so this fetch adds the token to every call.
function fetchImpl(address, init = {}) {
  const headers = new Headers(init.headers);
  headers.set("Authorization", `Bearer ${token}`);
  return fetch(address, { ...init, headers });
}

const Transport = binding === "JSONRPC" ? JsonRpcTransportFactory : RestTransportFactory;
const client = await new ClientFactory({ transports: [new Transport({ fetchImpl })] }).createFromUrl(url);

async function ask() {
  const messageId = randomUUID();
  if (isOld) {
    const message = { kind: "message", messageId, role: "user", parts: [{ kind: "text", text: "When?" }] };
    return (await client.sendMessage({ message })).parts[0].text;
  }
  const message = sdk.Message.fromJSON({ messageId, role: "ROLE_USER", parts: [{ text: "When?" }] });
  return (await client.sendMessage({ message })).parts[0].content.value;
}

const types = { httpAuthSecurityScheme: "http", oauth2SecurityScheme: "oauth2" };

function mapValues(object, convert) {
  return Object.fromEntries(Object.entries(object ?? {}).map(([name, value]) => [name, convert(value)]));
}

function summary(card) {
  const scopes10 = (requirement) => mapValues(requirement.schemes, (scopes) => scopes.list);
  return {
    skills: card.skills.length,
    schemes: mapValues(card.securitySchemes, (scheme) => (isOld ? scheme.type : types[scheme.scheme?.$case])),
    requirements: isOld ? card.security : card.securityRequirements.map(scopes10),
  };
}

const publicCard = summary(client.agentCard);
const firstReply = await ask();
const extendedCard = summary(await client.getAgentCard());
const secondReply = await ask();
console.log(JSON.stringify({ publicCard, extendedCard, replies: [firstReply, secondReply] }));
