package meaning

import (
	"fmt"
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

// Minor returns a written version as major.minor. It returns "" for a value that is missing or cannot be a version.
func Minor(version *model.Value) string {
	const longest = 64 // a card's version is copied to every interface, so it cannot be any text
	if !version.Is(model.String) && !version.Is(model.Number) || len(version.Text) > longest {
		return ""
	}
	return model.MinorVersion(version.Text)
}

// GenerationOf returns the generation that a major.minor version belongs to: 0.3 for every 0.x, and 1.0 for every 1.x.
// It returns "" for anything else.
func GenerationOf(minor string) schema.Generation {
	switch {
	case strings.HasPrefix(minor, "0."):
		return schema.Gen03
	case strings.HasPrefix(minor, "1."):
		return schema.Gen10
	}
	return ""
}

// DraftVersions returns the entries of protocolVersions, which the drafts of 1.0 had.
func DraftVersions(doc *model.Value) []*model.Value {
	draft := doc.Get("protocolVersions")
	if draft.Empty() || draft.Kind == model.Array {
		return draft.Items()
	}
	return []*model.Value{draft}
}

// CardVersions returns the versions that a card declares at its top, as major.minor. It may declare none.
func CardVersions(doc *model.Value) (versions []string) {
	const most = 8 // each version multiplies the interfaces, and the protocol has had four
	if minor := Minor(Get(doc, "protocolVersion")); minor != "" {
		return []string{minor}
	}
	for _, draft := range DraftVersions(doc) {
		if minor := Minor(draft); minor != "" && !slices.Contains(versions, minor) && len(versions) < most {
			versions = append(versions, minor)
		}
	}
	return versions
}

// Versions returns what an endpoint is taken to speak, which is at least one version. Its own version counts first,
// and then the card's, as [CardVersions] gives them. If there is neither, the endpoint is for the generation that reads
// it: 1.0 in supportedInterfaces, and 0.3 elsewhere. Then declared is false, and no message may say that the card
// declares the version. In a list whose other entries have versions, the card's 0.3 is that of url alone.
func (e Endpoint) Versions(cardVersions []string) (versions []string, declared bool) {
	onlyForURL := e.besideVersions && slices.Equal(cardVersions, []string{"0.3"})
	switch {
	case e.Minor() != "":
		return []string{e.Minor()}, true
	case len(cardVersions) > 0 && !onlyForURL:
		return cardVersions, true
	case e.Listed:
		return []string{string(schema.Gen10)}, false
	}
	return []string{string(schema.Gen03)}, false
}

// Audience returns the generation whose clients consider the endpoint as their own. It returns "" for an entry of
// supportedInterfaces that declares some version other than 1.x, since 0.3 clients do not read that list.
func (e Endpoint) Audience() schema.Generation {
	switch minor := e.Minor(); {
	case !e.Listed:
		return schema.Gen03
	case minor == "" || GenerationOf(minor) == schema.Gen10:
		return schema.Gen10
	}
	return ""
}

// IsNewer reports whether a major.minor version comes after 1.0.
func IsNewer(minor string) bool {
	var first, second uint
	_, err := fmt.Sscanf(minor, "%d.%d", &first, &second)
	return err == nil && (first > 1 || first == 1 && second > 0)
}
