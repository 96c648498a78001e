package probe

import (
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/a2a-cardscope/cardscope/decode/internal/rpc"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

// whyNoRoute explains a 404 or 405 that says nothing of a task.
func (v *visit) whyNoRoute(e *endpoint, g schema.Generation, l lookup) ruling {
	if e.at.Binding == rpc.REST {
		if r, explained := v.whyNoRESTRoute(e, g, l); explained {
			return r
		}
	}
	for _, address := range v.nearbyAddresses(e.at.URL) {
		if e.elsewhere(address.String()).answersAsAgent(g) {
			return e.answersElsewhere(l, address)
		}
	}
	return e.fails(l, "wrong-path", "nothing takes calls at "+e.at.Shown+", or at any similar path",
		"declare the path at which the server mounts "+e.at.Binding+", or add the route to the proxy")
}

// answersAsAgent reports whether a lookup works at this very address, without a redirect.
func (e *endpoint) answersAsAgent(g schema.Generation) bool {
	got := e.control(e.request(g, rpc.Plain(g)))
	return got.shows == taskUnknown && len(got.hops) == 0
}

// whyNoRESTRoute tries the explanations that hold only for HTTP+JSON. It can also find that nothing is wrong.
func (v *visit) whyNoRESTRoute(e *endpoint, g schema.Generation, l lookup) (r ruling, explained bool) {
	if l.Status == http.StatusNotFound && (e.hasSendRoute(g) || e.listsTasks(g)) {
		// Some servers say "task not found" with a bare 404, and some proxies put a page in its place.
		return ruling{}, true
	}
	if g == schema.Gen10 {
		underV1 := e.control(rpc.Route(e.at, g, "/v1/tasks/"+v.taskID))
		if underV1.shows == taskUnknown && isErrorOf10(underV1) {
			found := strings.TrimRight(e.at.Shown, "/") + "/v1"
			r = e.fails(l, "wrong-path", "the 1.0 routes are under "+found+", but the card's address lacks the /v1",
				"declare the address with its /v1, or mount the routes without it")
			r.cause.Answered = found
			return r, true
		}
	}
	if e.plainLookup(otherGeneration(g)).shows == taskUnknown {
		return e.falseVersion(g, l), true
	}
	return ruling{}, false
}

// hasSendRoute asks with GET for the route that takes messages by POST. A 405 there, beside a 404 for
// a path that is made up, shows that the agent's routes are mounted.
func (e *endpoint) hasSendRoute(g schema.Generation) bool {
	prefix := ""
	if g == schema.Gen03 {
		prefix = "/v1"
	}
	status := func(path string) int { return e.control(rpc.Route(e.at, g, prefix+path)).Status }
	return status("/message:send") == http.StatusMethodNotAllowed && status("/"+e.taskID[:8]) == http.StatusNotFound
}

// listsTasks reports whether the agent's routes give a list of the tasks in a context that does not exist.
// Only 1.0 has that route, so for 0.3 some other route must show that it is mounted too.
func (e *endpoint) listsTasks(g schema.Generation) bool {
	got := e.control(rpc.ListTasks(e.at, e.taskID))
	if got.Status != http.StatusOK || !jsontext.Value(got.Body).IsValid() {
		return false
	}
	return g == schema.Gen10 || e.control(rpc.Route(e.at, g, "/v1/card")).Status != http.StatusNotFound
}

// nearbyAddresses lists where on the same host the agent is likeliest to be, if it is not at the declared address.
func (v *visit) nearbyAddresses(declared string) (nearby []*url.URL) {
	address, err := url.Parse(declared)
	if err != nil {
		return nil
	}
	path := address.Path
	trimmed := strings.TrimRight(path, "/")
	segments := strings.Split(trimmed, "/")
	paths := []string{withoutRepeatedRun(segments), trimmed + "/", trimmed}
	if address.Host == v.source.Typed.Host {
		// A gateway may serve the agent under a prefix that the card does not know of.
		base := strings.TrimRight(v.source.Typed.Path, "/")
		paths = append(paths, base+path, v.source.Typed.Path)
	}
	parent := strings.Join(segments[:len(segments)-1], "/")
	paths = append(paths, parent, "/", trimmed+"/a2a", "/a2a")
	tried := []string{path}
	for _, candidate := range paths {
		if candidate != "" && !slices.Contains(tried, candidate) {
			tried = append(tried, candidate)
			moved := *address
			moved.Path = candidate
			moved.RawPath = ""
			nearby = append(nearby, &moved)
		}
	}
	return nearby
}

// withoutRepeatedRun turns the segments of /api/v1/api/v1/a2a into the path /api/v1/a2a. It returns "" if no run of
// segments stands twice in a row.
func withoutRepeatedRun(segments []string) string {
	const longest = 32
	for start := 1; start < min(len(segments), longest); start++ {
		for length := 1; start+2*length <= min(len(segments), longest); length++ {
			if slices.Equal(segments[start:start+length], segments[start+length:start+2*length]) {
				return strings.Join(slices.Concat(segments[:start], segments[start+length:]), "/")
			}
		}
	}
	return ""
}

// answersElsewhere explains a declared address that is wrong, once the agent has been found at another.
func (e *endpoint) answersElsewhere(l lookup, address *url.URL) ruling {
	found := model.RedactedURL(address)
	fix := "declare " + found + " in the card"
	declared, _ := url.Parse(e.at.URL) // nearbyAddresses has parsed it
	segments := strings.Split(strings.TrimRight(declared.Path, "/"), "/")
	if address.Path == withoutRepeatedRun(segments) {
		fix += "; part of the path is repeated, as when a gateway adds its prefix to an address that already has it"
	}
	r := e.fails(l, "wrong-path", "nothing takes calls at "+e.at.Shown+", but the agent answers at "+found, fix)
	r.cause.Answered = found
	return r
}
