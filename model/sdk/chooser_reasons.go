package sdk

import (
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/internal/meaning"
	"github.com/a2a-cardscope/cardscope/model/phrase"
)

// explainNoMatch records a harm for each member that made the client pass over an endpoint.
func (r *run) explainNoMatch() {
	c := r.chooser
	printed := ""
	if c.noMatch != nil {
		printed = c.noMatch(r)
	}
	blame := func(path, why string) {
		r.harm(Harm{Outcome: NoClient, Stage: Choose, Path: path, Error: printed, Why: why})
	}
	if len(r.endpoints) == 0 {
		blame(r.whyNoEndpoints())
	}
	for e := range r.eachEndpoint {
		if r.among(r.chooser.optIn, e) != "" {
			r.optInHelps = true
		}
		if len(r.harms) >= maxHarms {
			continue
		}
		if e.entry == r.root && e.url.node == nil {
			blame(e.url.path(), `finds no "url"`+r.ignored("supportedInterfaces"))
			continue
		}
		if r.bindingOf(e) == "" {
			blame(e.binding.path(), r.whyNotBinding(e))
		}
		if c.rank != nil && c.rank(e.version.text) == 0 {
			blame(e.version.path(), whyNotVersion(e))
		}
		if r.lacksURL(e) || c.opens != nil && c.opens(e) != "" {
			blame(e.url.path(), "cannot use the address "+phrase.Quote(e.url.text))
		}
	}
}

// ignored returns a clause about a member of the card that the client does not read, if the card has that member.
func (r *run) ignored(key string) string {
	if written := r.root.findSpelledAnyhow(key); written.set() {
		return ", and does not read " + phrase.Quote(written.key)
	}
	return ""
}

// whyNoEndpoints says why the client finds no endpoint at all, and where the card would need one.
func (r *run) whyNoEndpoints() (path, why string) {
	list := r.find(r.root, "supportedInterfaces")
	switch {
	case r.parser.reads&inFallback != 0 && r.find(r.root, "url").scalar() != "":
		return "/preferredTransport", `has no default for "preferredTransport"`
	case list != nil:
		return list.path(), "finds no interface in " + phrase.Quote(list.key) + r.ignored("url")
	case r.root.findSpelledAnyhow("supportedInterfaces").set():
		return "/supportedInterfaces", `finds no "supportedInterfaces"` + r.ignored("supportedInterfaces")
	}
	return "/supportedInterfaces", `finds no "supportedInterfaces"` + r.ignored("url")
}

// whyNotBinding says why the client skips an endpoint's binding.
func (r *run) whyNotBinding(e *endpoint) string {
	written := e.binding.text
	meant := meaning.Binding(written)
	switch {
	case written == "" && e.entry == r.root:
		return `has no default for "preferredTransport"` + r.reparsed
	case written == "":
		return `skips an interface without "` + e.binding.key + `"`
	case r.among(r.chooser.optIn, e) != "":
		return "leaves " + meant + " off by default"
	case meant != written && slices.Contains(r.chooser.shipped(), meant):
		return "does not take " + phrase.Quote(written) + " for " + meant
	case meaning.Standard(meant):
		return "has no " + meant + " transport"
	}
	return "has no transport for " + phrase.Quote(written)
}

// whyNotVersion says why the client skips an endpoint's version.
func whyNotVersion(e *endpoint) string {
	if e.version.text == "" {
		return `skips an interface without "protocolVersion"`
	}
	return "skips an interface of the version " + phrase.Quote(e.version.text)
}

// explainWrongVersion blames the order of the interfaces if one of them is 1.x, and otherwise the chosen version.
func (r *run) explainWrongVersion(chosen *endpoint) {
	speaks := "speaks 1.0 to an interface of the version " + phrase.Quote(chosen.version.text)
	blame := func(path, why string) { r.harm(Harm{Outcome: WrongVersion, Stage: Choose, Path: path, Why: why}) }
	for better := range r.eachEndpoint {
		if !strings.HasPrefix(model.MinorVersion(better.version.text), "1.") || r.bindingOf(better) == "" {
			continue
		}
		switch {
		case r.chooser.rank == nil:
			blame(chosen.entry.path(), "takes the first interface whatever its version, so it "+speaks)
		case r.bindingOf(better) != r.bindingOf(chosen):
			blame(chosen.entry.path(), "takes the first binding whatever its version, so it "+speaks)
		default:
			why := `prefers only the exact version "1.0", and not ` + phrase.Quote(better.version.text) +
				", so it " + speaks
			blame(chosen.entry.path(), why)
			blame(better.version.path(), why)
		}
		return
	}
	blame(chosen.version.path(), speaks)
}
