package load

import (
	"os"
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/decode/internal/practice"
	"github.com/a2a-cardscope/cardscope/decode/internal/web"
)

// PracticeDeployments lists the examples that are agents, one healthy and the others broken. Loading one starts its
// server on a free port of 127.0.0.1, where it runs until the process ends. From there on it is like any other URL.
func PracticeDeployments() (list []Example) {
	for _, d := range practice.All() {
		list = append(list, Example{Source: examplePrefix + d.Name, About: d.About})
	}
	return list
}

// IsPractice reports whether a source is one of the [PracticeDeployments]. It does not start it.
func IsPractice(source string) bool {
	address, _, _ := strings.Cut(source, "#")
	return deploymentAt(address) != nil
}

// deploymentAt returns the practice deployment that an address names, or nil.
func deploymentAt(address string) *practice.Deployment {
	name, isExample := strings.CutPrefix(address, examplePrefix)
	if !isExample {
		return nil
	}
	return practice.Lookup(name)
}

// started returns the location with the URL of its practice deployment, if it has one.
func (at location) started() (_ location, err error) {
	if at.practice != nil {
		at.url, err = at.practice.URL()
	}
	return at, err
}

// usePracticeCredentials takes out the credentials of the environment, which are meant for a real agent.
// If the user gave no others, it puts in those that the deployment brings.
func (r *Result) usePracticeCredentials() {
	network := &r.options.Network
	if network.Auth == os.Getenv(web.AuthVariable) && !practice.Accepts(network.Auth) {
		network.Auth = ""
	}
	own := r.at.practice.Auth
	if own == "" || r.options.OAuth.ID != "" {
		return
	}
	if network.Auth == "" && !slices.ContainsFunc(network.Headers, isAuthorization) {
		*network = web.WithPublicAuth(*network, own)
	}
	if network.Auth == own && !practice.Accepts(own) {
		r.FreshToken = practice.FreshToken()
	}
}

func isAuthorization(header string) bool {
	return strings.HasPrefix(strings.ToLower(header), "authorization:")
}
