package check

import (
	"net/url"
	"slices"
	"strings"
	"unicode"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/internal/edit"
	"github.com/a2a-cardscope/cardscope/model/internal/meaning"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

// extensions returns the entries of capabilities.extensions that are objects.
func (c *inspection) extensions() []*model.Value {
	listed := c.doc.Get("capabilities").Get("extensions").Items()
	return slices.DeleteFunc(listed, func(v *model.Value) bool { return v.Kind != model.Object })
}

// extensionURI finds a uri that is none, and an extension without a uri in a 1.0 card. In 0.3 the field is required,
// so requiredField reports that.
func extensionURI(c *inspection) (faults []Finding) {
	for _, extension := range c.extensions() {
		if unstated(extension.Get("uri")) && !c.addresses(schema.Gen03) {
			f := Finding{
				at:      extension,
				Path:    extension.Path() + "/uri",
				Message: "an extension has no uri, so no client can tell which one it is or activate it",
				Fix:     "add the URI that identifies the extension",

				Question: ask("What is the extension's URI?", textAt(extension, "uri")),
			}
			faults = append(faults, f.orMisspelling(extension, "uri"))
		}
		if uri := extension.Get("uri"); strings.TrimSpace(uri.Str()) != "" && !isURI(uri.Text) {
			faults = append(faults, Finding{
				at:       uri,
				Message:  phrase.Quote(uri.Text) + " is not a URI, and clients activate an extension by its URI",
				Fix:      "write the URI that identifies the extension",
				Question: ask("What is the extension's URI?", textFor(uri)),
				group:    uri.Text,
			})
		}
	}
	return faults
}

func isURI(text string) bool {
	parsed, err := url.Parse(text)
	return err == nil && parsed.IsAbs() && !strings.ContainsFunc(text, unicode.IsSpace)
}

// repeatedExtension finds an extension with the URI of an earlier one.
func repeatedExtension(c *inspection) (faults []Finding) {
	first := map[string]*model.Value{}
	for _, extension := range c.extensions() {
		uri := extension.Get("uri").Str()
		if first[uri] == nil || uri == "" {
			first[uri] = extension
			continue
		}
		f := Finding{
			at:      extension,
			Message: "the extension " + phrase.Quote(uri) + " is listed twice, and clients may go by either entry",
			Fix:     "keep one entry for each extension",
		}
		if extension.Equal(first[uri]) {
			f.Repair = certain(edit.Delete(extension))
		}
		faults = append(faults, f)
	}
	return faults
}

// requiredExtension points out an extension that every client must activate.
func requiredExtension(c *inspection) (faults []Finding) {
	for _, extension := range c.extensions() {
		uri := extension.Get("uri").Str()
		if uri != "" && extension.Get("required").True() {
			faults = append(faults, Finding{
				at:      extension.Get("required"),
				Message: "the server refuses every client that does not activate the extension " + phrase.Quote(uri),
				Fix:     `if the agent can work without the extension, set "required" to false`,
			})
		}
	}
	return faults
}

// These keys announce an extended card: in capabilities for 1.0, and at the top of the card for 0.3.
const (
	extendedKey10 = "extendedAgentCard"
	extendedKey03 = "supportsAuthenticatedExtendedCard"
)

// extendedClaim returns the first value that announces an extended card, or nil,
// and whether it stands where some version of the protocol had it.
func (c *inspection) extendedClaim() (claim *model.Value, inKnownPlace bool) {
	capabilities := c.doc.Get("capabilities")
	known := []*model.Value{
		meaning.Get(capabilities, extendedKey10),
		meaning.Get(c.doc, extendedKey03),
		c.doc.Get("supportsExtendedAgentCard"), // A draft of 1.0 had this key.
	}
	misplaced := []*model.Value{c.doc.Get(extendedKey10), capabilities.Get(extendedKey03)}
	all := slices.Concat(known, misplaced)
	at := slices.IndexFunc(all, (*model.Value).True)
	if at < 0 {
		return nil, false
	}
	return all[at], at < len(known)
}

// extendedFlagFor returns the value that tells a generation whether there is an extended card, or nil.
func (c *inspection) extendedFlagFor(g schema.Generation) *model.Value {
	if g == schema.Gen10 {
		return meaning.Get(c.doc.Get("capabilities"), extendedKey10)
	}
	return meaning.Get(c.doc, extendedKey03)
}

// readsClaim reports whether the card is for a generation, and that generation reads the claim where it stands.
func (c *inspection) readsClaim(g schema.Generation, claim *model.Value) bool {
	return c.addresses(g) && claim == c.extendedFlagFor(g)
}

// extendedFlag finds each generation that the card is written for, and that does not learn of the extended card.
func extendedFlag(c *inspection) (faults []Finding) {
	claim, inKnownPlace := c.extendedClaim()
	if claim == nil {
		return nil
	}
	for _, g := range c.audience {
		own := c.extendedFlagFor(g)
		denied := own == nil || own.Is(model.Bool) && !own.True() // Any other value is left to wrongType.
		getsAnotherCard := len(c.audience) > 1 && !c.goesTo(g)
		if !denied || getsAnotherCard {
			continue
		}
		if own != nil && g == schema.Gen03 && c.readsClaim(schema.Gen10, claim) {
			faults = append(faults, extendedFor10Only(own))
			continue
		}
		f := c.unreadClaim(claim, g)
		f.manual = f.manual || !inKnownPlace
		faults = append(faults, f.explaining())
	}
	return faults
}

// unreadClaim returns the fault of announcing the extended card where a generation does not look.
func (c *inspection) unreadClaim(claim *model.Value, g schema.Generation) Finding {
	f := Finding{
		at: claim,
		Message: string(g) + " clients do not look for " + phrase.Quote(claim.InputKey()) +
			" here, so they may never ask for the extended card",
		Repair: c.announcing(claim, g),
	}
	if g == schema.Gen03 {
		f.Fix = "set " + extendedKey03
		f.JSON = member(extendedKey03, claim)
		return f
	}
	capabilities := c.doc.Get("capabilities")
	corrected := model.NewObject(capabilities.Entries()...).Without(extendedKey03).With(extendedKey10, claim)
	f.Fix = "set capabilities." + extendedKey10
	f.JSON = member("capabilities", corrected)
	f.manual = !capabilities.Empty() && capabilities.Kind != model.Object
	return f
}

// extendedFor10Only is the note on a dual card that says true to 1.0 and false to 0.3. That is how
// convert describes a server whose 0.3 layer has no extended card, so there is nothing to repair.
func extendedFor10Only(denial *model.Value) Finding {
	return Finding{
		at:       denial,
		Severity: Note,
		Message:  "the extended card is for 1.0 clients only, and 0.3 clients keep the public card",
		Fix:      "if the server gives it to 0.3 clients too, set " + extendedKey03 + " to true",
		manual:   true,
	}
}

// announcing returns the repair that puts the claim of an extended card where a generation reads it.
// The claim moves there, unless the card's other generation reads it where it is.
func (c *inspection) announcing(claim *model.Value, g schema.Generation) *Repair {
	capabilities := c.doc.Get("capabilities")
	slot := edit.SlotFor(c.doc, extendedKey03, "capabilities")
	stays := c.readsClaim(schema.Gen10, claim)
	if g == schema.Gen10 {
		if !capabilities.Is(model.Object) {
			return nil
		}
		slot = edit.SlotFor(capabilities, extendedKey10)
		stays = c.readsClaim(schema.Gen03, claim)
	}
	setting := edit.Set(slot.Container, slot.Key, claim, "capabilities")
	denial := meaning.Get(slot.Container, slot.Key)
	replacesNull := setting.Subject != nil
	switch {
	case denial != nil:
		return likely("the card also says that it has no extended card", edit.Replace(denial, claim))
	case stays || replacesNull:
		return certain(setting)
	case claim.Origin.Parent == slot.Container:
		return certain(edit.Rename(claim, slot.Key))
	}
	return certain(edit.Move(claim, slot))
}

// extendedWithoutScheme finds an extended card that no client can authenticate for.
func extendedWithoutScheme(c *inspection) []Finding {
	claim, _ := c.extendedClaim()
	if claim == nil || !meaning.Get(c.doc, "securitySchemes").Empty() || !c.namesNoScheme() {
		return nil
	}
	return []Finding{{
		at:      claim,
		Message: "the extended card needs authentication, but the card declares no scheme for clients to use",
		Fix:     "declare the scheme in securitySchemes, or do not announce an extended card",
	}}
}
