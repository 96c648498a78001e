package decode

import (
	"cmp"
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/phrase"
)

// IsCatalog reports whether a value is an AI Catalog, which lists agents among other things.
func IsCatalog(v *model.Value) bool {
	entries := v.Get("entries")
	return entries.Is(model.Array) && (v.Get("specVersion").Set() || slices.ContainsFunc(entries.Items(), leadsToCards))
}

const (
	cardType    = "application/a2a-agent-card+json"
	catalogType = "application/ai-catalog+json"
)

// typeOf returns the media type of a catalog's entry, without its parameters. Early drafts call it "mediaType".
func typeOf(entry *model.Value) string {
	name, _, _ := strings.Cut(cmp.Or(entry.Get("mediaType"), entry.Get("type")).Str(), ";")
	return strings.ToLower(strings.TrimSpace(name))
}

func leadsToCards(entry *model.Value) bool {
	return typeOf(entry) == cardType || typeOf(entry) == catalogType
}

// visitCatalog searches the entries of a catalog, and passes over those that have another kind of media type.
func (s *searcher) visitCatalog(catalog *model.Value, at *place) {
	at = at.child(catalog, indexOfToken(catalog, "entries"))
	entries := catalog.Get("entries")
	for i, entry := range entries.Items() {
		here := at.child(entries, i)
		data := entry.Get("data")
		link := entry.Get("url").Str()
		switch {
		case !leadsToCards(entry) && strings.Contains(typeOf(entry), "/"):
		case typeOf(entry) == cardType && data.Is(model.Object):
			s.add(hit{at: here.child(entry, indexOfToken(entry, "data")), value: data, label: model.Chosen})
		case !leadsToCards(entry) || data.Is(model.Object) || startsLikeJSON(data.Str()):
			s.visit(entry, here)
		case link != "":
			s.add(hit{at: here, link: link, err: unfollowed(link)})
		default:
			s.add(hit{at: here, err: notACard(`this entry has neither a "url" nor an object as its "data"`, "")})
		}
	}
}

// unfollowed returns the error that stands for a link until someone follows it. A search of a folder may skip it.
func unfollowed(link string) error {
	return &model.Error{
		Message:   "this entry links to " + phrase.Quote(link) + ", and a local catalog's links are not followed",
		Hint:      "give that link as a full URL, or the URL of the catalog",
		Unrelated: true,
	}
}
