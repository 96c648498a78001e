package check

import (
	"slices"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/internal/edit"
	"github.com/a2a-cardscope/cardscope/model/internal/meaning"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

func (c *inspection) extensions() []*model.Value {
	listed := c.doc.Get("capabilities").Get("extensions").Items()
	return slices.DeleteFunc(listed, func(v *model.Value) bool { return v.Kind != model.Object })
}

// extensionURI is for 1.0, where uri is not a required field.
func extensionURI(c *inspection) (faults []fault) {
	for _, extension := range c.extensions() {
		if unstated(extension.Get("uri")) && !c.addresses(schema.Gen03) {
			f := fault{
				at:      extension,
				path:    extension.Path() + "/uri",
				message: "an extension has no uri, so no client can tell which one it is or activate it",
				fix:     "add the URI that identifies the extension",

				question: ask("What is the extension's URI?", textAt(extension, "uri")),
			}
			faults = append(faults, f.orMisspelling(extension, "uri"))
		}
	}
	return faults
}

func requiredExtension(c *inspection) (faults []fault) {
	for _, extension := range c.extensions() {
		if uri := extension.Get("uri").Str(); uri != "" && extension.Get("required").True() {
			faults = append(faults, fault{
				at:      extension.Get("required"),
				message: "the server refuses every client that does not activate the extension " + phrase.Quote(uri),
				fix:     `if the agent can work without the extension, set "required" to false`,
			})
		}
	}
	return faults
}

const (
	extendedKey10 = "extendedAgentCard"
	extendedKey03 = "supportsAuthenticatedExtendedCard"
)

// extendedClaim returns the first value that announces an extended card, or nil,
// and whether it stands where some version of the protocol had it.
func (c *inspection) extendedClaim() (claim *model.Value, inKnownPlace bool) {
	capabilities := c.doc.Get("capabilities")
	known := []*model.Value{
		meaning.Get(capabilities, extendedKey10), meaning.Get(c.doc, extendedKey03), c.doc.Get("supportsExtendedAgentCard"),
	}
	all := slices.Concat(known, []*model.Value{c.doc.Get(extendedKey10), capabilities.Get(extendedKey03)})
	at := slices.IndexFunc(all, (*model.Value).True)
	if at < 0 {
		return nil, false
	}
	return all[at], at < len(known)
}

func extendedFlag(c *inspection) (faults []fault) {
	claim, inKnownPlace := c.extendedClaim()
	if claim == nil {
		return nil
	}
	capabilities := c.doc.Get("capabilities")
	for _, g := range c.audience {
		own := meaning.Get(c.doc, extendedKey03)
		f := fault{
			at: claim,
			message: string(g) + " clients do not look for " + phrase.Quote(claim.InputKey()) +
				" here, so they may never ask for the extended card",
			fix:    "set " + extendedKey03,
			json:   member(extendedKey03, claim),
			manual: !inKnownPlace,
		}
		if g == schema.Gen10 {
			own = meaning.Get(capabilities, extendedKey10)
			corrected := model.NewObject(capabilities.Entries()...).Without(extendedKey03).With(extendedKey10, claim)
			f.fix = "set capabilities." + extendedKey10
			f.json = member("capabilities", corrected)
			f.manual = f.manual || !capabilities.Empty() && capabilities.Kind != model.Object
		}
		denied := own == nil || own.Is(model.Bool) && !own.True() // any other value has the wrong type
		announcedTo10 := c.addresses(schema.Gen10) && claim == meaning.Get(capabilities, extendedKey10)
		switch {
		case !denied || !c.goesTo(g) && len(c.audience) > 1:
		case own != nil && g == schema.Gen03 && announcedTo10:
			faults = append(faults, extendedFor10Only(own))
		default:
			f.repair = c.announcing(claim, g)
			faults = append(faults, f.explaining())
		}
	}
	return faults
}

// extendedFor10Only is the note on a dual card that says true to 1.0 and false to 0.3. That is how
// convert describes a server whose 0.3 layer has no extended card, so there is nothing to repair.
func extendedFor10Only(denial *model.Value) fault {
	return fault{
		at:       denial,
		severity: Note,
		message:  "the extended card is for 1.0 clients only, and 0.3 clients keep the public card",
		fix:      "if the server gives it to 0.3 clients too, set " + extendedKey03 + " to true",
		manual:   true,
	}
}

// announcing returns the repair that puts the claim of an extended card where a generation reads it.
// The claim moves there, unless the card's other generation reads it where it is.
func (c *inspection) announcing(claim *model.Value, g schema.Generation) *Repair {
	capabilities := c.doc.Get("capabilities")
	slot := edit.SlotFor(c.doc, extendedKey03, "capabilities")
	stays := c.addresses(schema.Gen10) && claim == meaning.Get(capabilities, extendedKey10)
	if g == schema.Gen10 {
		if !capabilities.Is(model.Object) {
			return nil
		}
		slot = edit.SlotFor(capabilities, extendedKey10)
		stays = c.addresses(schema.Gen03) && claim == meaning.Get(c.doc, extendedKey03)
	}
	setting := edit.Set(slot.Container, slot.Key, claim, "capabilities")
	switch {
	case meaning.Get(slot.Container, slot.Key) != nil:
		return likely("the card also says that it has no extended card", edit.Replace(meaning.Get(slot.Container, slot.Key), claim))
	case stays || setting.Subject != nil:
		return certain(setting)
	case claim.Origin.Parent == slot.Container:
		return certain(edit.Rename(claim, slot.Key))
	}
	return certain(edit.Move(claim, slot))
}

func extendedWithoutScheme(c *inspection) []fault {
	claim, _ := c.extendedClaim()
	if claim == nil || !meaning.Get(c.doc, "securitySchemes").Empty() || !c.namesNoScheme() {
		return nil
	}
	return []fault{{
		at:      claim,
		message: "the extended card needs authentication, but the card declares no scheme for clients to use",
		fix:     "declare the scheme in securitySchemes, or do not announce an extended card",
	}}
}
