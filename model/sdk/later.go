package sdk

import "fmt"

// Knowledge says how a fact is known about a release that was not run.
type Knowledge string

// The kinds of knowledge.
const (
	Read     Knowledge = "read in its source"
	Reported Knowledge = "reported by others"
)

// A Release is a version of an SDK that is newer than its profile.
type Release struct {
	Version string
	Known   Knowledge
}

// A MendedHarm is a fault that stops a client's own release, and no longer stops its newer one.
type MendedHarm struct {
	Harm
	Known Knowledge
}

// MendNote tells of the result's mended fault in a clause, or returns "" if it has none.
func (r Result) MendNote() string {
	if r.Mended == nil {
		return ""
	}
	const format = "%s rejects the card, but that is mended by %s (the change is %s, and the release is %s)"
	return fmt.Sprintf(format, r.Client.Name, r.Client.Newer.Version, r.Mended.Known, r.Client.Newer.Known)
}

// setAside reports whether a later release has mended a fault. The run keeps the first such fault apart from its harms.
func (r *run) setAside(f fault) bool {
	known, isMended := r.parser.mended[f.why]
	if !isMended || !r.refines {
		return false
	}
	if r.mended == nil {
		r.mended = &MendedHarm{Harm: f.harm(), Known: known}
	}
	return true
}
