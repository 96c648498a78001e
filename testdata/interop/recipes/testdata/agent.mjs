// This file holds what the JS recipe leaves to its user.
import { randomUUID } from "node:crypto";

import { Message } from "@a2a-js/sdk";
import { AgentEvent } from "@a2a-js/sdk/server";

export const executor = {
  async execute({ contextId }, bus) {
    const reply = { messageId: randomUUID(), contextId, role: "ROLE_AGENT", parts: [{ text: "high tide" }] };
    bus.publish(AgentEvent.message(Message.fromJSON(reply)));
    bus.finished();
  },
  async cancelTask() {},
};

export function auth(request, response, next) {
  if (request.get("Authorization") === "Bearer sesame") {
    next();
  } else {
    response.status(401).send("a token is required");
  }
}

export const userBuilder = async () => ({ isAuthenticated: true, userName: "harbour master" });
