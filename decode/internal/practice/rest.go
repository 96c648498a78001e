package practice

import (
	"net/http"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/a2a-cardscope/cardscope/model/schema"
)

// serveREST answers a route under the HTTP+JSON address. The route tells the generation: those of 0.3 are under v1.
func (a agent) serveREST(w http.ResponseWriter, r *http.Request, route string) {
	g := schema.Gen10
	route, is03 := strings.CutPrefix(route, "v1/")
	if is03 {
		g = schema.Gen03
	}
	c, method := callAt(route, g)
	if c.operation == noOperation || a.only03 && g == schema.Gen10 {
		http.NotFound(w, r)
		return
	}
	if r.Method != method {
		refuseMethod(w, method)
		return
	}
	if a.needsToken(c.operation) && !admit(w, r) {
		return
	}
	if _, unsupported := a.generationOf(r); unsupported != nil {
		unsupported.writeREST(w, g)
		return
	}
	if c.operation == sendMessage && json.UnmarshalRead(r.Body, &c.params) != nil {
		unreadable := failure{invalidParams, "The body is not a request with a message"}
		unreadable.writeREST(w, g)
		return
	}
	result, failed := a.perform(c)
	if failed != nil {
		failed.writeREST(w, g)
		return
	}
	writeJSON(w, http.StatusOK, result)
}

// callAt returns the call that a route stands for, and its HTTP method.
func callAt(route string, g schema.Generation) (c call, method string) {
	cardRoute := "extendedAgentCard"
	if g == schema.Gen03 {
		cardRoute = "card"
		c.dialect = dialect03REST
	}
	method = http.MethodGet
	task, isTask := strings.CutPrefix(route, "tasks/")
	switch {
	case route == cardRoute:
		c.operation = getExtendedCard
	case route == "message:send":
		c.operation = sendMessage
		method = http.MethodPost
	case route == "message:stream":
		c.operation = streamMessage
		method = http.MethodPost
	case isTask && !strings.Contains(task, "/"):
		id, cancels := strings.CutSuffix(task, ":cancel")
		c.operation = findTask
		c.params.ID = id
		if cancels {
			method = http.MethodPost
		}
	}
	return c, method
}
