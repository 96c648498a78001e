package probe

import (
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/decode/internal/rpc"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

// whyNoRoute explains a 404 or 405 that says nothing of a task.
func (v *visit) whyNoRoute(s *site, g schema.Generation, l lookup) ruling {
	if s.at.Binding == rpc.REST {
		if r, explained := v.whyNoRESTRoute(s, g, l); explained {
			return r
		}
	}
	for _, address := range v.nearbyAddresses(s.at.URL) {
		if moved := s.elsewhere(address.String()); moved.answersAsAgent(g) {
			return s.answersElsewhere(l, address)
		}
	}
	return s.fails(l, "wrong-path", "nothing takes calls at "+s.at.Shown+", and no path near it answers",
		"declare the path at which the server mounts "+s.at.Binding+", or add the route to the proxy")
}

func (s *site) answersAsAgent(g schema.Generation) bool {
	got := s.control(s.request(g, rpc.Plain(g)))
	return got.shows == taskUnknown && len(got.hops) == 0
}

func (v *visit) whyNoRESTRoute(s *site, g schema.Generation, l lookup) (r ruling, explained bool) {
	if l.Status == http.StatusNotFound && s.hasSendRoute(g) {
		return ruling{}, true // some servers say "task not found" with a bare 404
	}
	if g == schema.Gen10 {
		underV1 := s.control(rpc.Route(s.at, g, "/v1/tasks/"+v.taskID))
		if underV1.shows == taskUnknown && isErrorOf10(underV1) {
			found := strings.TrimRight(s.at.Shown, "/") + "/v1"
			r = s.fails(l, "wrong-path", "the 1.0 routes are under "+found+", and the card leaves the /v1 out",
				"declare the address with its /v1, or mount the routes without it")
			r.cause.Address = found
			return r, true
		}
	}
	if s.plainLookup(otherGeneration(g)).shows == taskUnknown {
		return s.falseVersion(g, l), true
	}
	return ruling{}, false
}

// hasSendRoute asks with GET for the route that takes messages by POST. A 405 there, beside a 404 for
// a path that is made up, shows that the agent's routes are mounted.
func (s *site) hasSendRoute(g schema.Generation) bool {
	prefix := ""
	if g == schema.Gen03 {
		prefix = "/v1"
	}
	status := func(path string) int { return s.control(rpc.Route(s.at, g, prefix+path)).Status }
	return status("/message:send") == http.StatusMethodNotAllowed && status("/"+s.taskID[:8]) == http.StatusNotFound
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
	if address.Host == v.typed.Host {
		base := strings.TrimRight(v.typed.Path, "/")
		paths = append(paths, base+path, v.typed.Path)
	}
	paths = append(paths, strings.Join(segments[:len(segments)-1], "/"), "/", trimmed+"/a2a", "/a2a")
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

// withoutRepeatedRun returns a path without the first run of segments that stands twice in a row, or "" if it has none.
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

func (s *site) answersElsewhere(l lookup, address *url.URL) ruling {
	found := model.RedactedURL(address)
	fix := "declare " + found + " in the card"
	declared, _ := url.Parse(s.at.URL) // nearbyAddresses has parsed it
	if address.Path == withoutRepeatedRun(strings.Split(strings.TrimRight(declared.Path, "/"), "/")) {
		fix += "; a part of the path stands twice, as when a gateway adds its prefix to an address that has it"
	}
	r := s.fails(l, "wrong-path", "nothing takes calls at "+s.at.Shown+", but the agent answers at "+found, fix)
	r.cause.Address = found
	return r
}
