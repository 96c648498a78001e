package check

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/internal/edit"
	"github.com/a2a-cardscope/cardscope/model/internal/meaning"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

var plainVersion = regexp.MustCompile(`^\d+\.\d+(\.(0|[1-9]\d*))?$`)

// versionExists reports whether the protocol has had this major.minor version.
func versionExists(minor string) bool {
	// Version 0.1 had no proto. The usual versions are named so that a check need not build every definition.
	if minor == "0.1" || slices.Contains(schema.Generations(), schema.Generation(minor)) {
		return true
	}
	return slices.ContainsFunc(schema.All(), func(definition *schema.Definition) bool {
		isRelease := !strings.Contains(definition.Name, "-")
		return isRelease && model.MinorVersion(definition.Name) == minor
	})
}

func (c *inspection) rootVersion() *model.Value { return meaning.Get(c.doc, "protocolVersion") }

// unstated is true of a string field that is absent, null or "". Other empty values have the wrong type.
func unstated(v *model.Value) bool { return !v.Set() || v.Kind == model.String && v.Text == "" }

// isMislabelled reports whether a card in the 0.3 layout says that it is 1.x.
func (c *inspection) isMislabelled() bool {
	if c.card.Layout != model.Layout03 {
		return false
	}
	minor := model.MinorVersion(c.rootVersion().Str())
	return meaning.GenerationOf(minor) == schema.Gen10
}

func mislabelled(c *inspection) []Finding {
	if !c.isMislabelled() {
		return nil
	}
	f := Finding{
		at: c.rootVersion(),
		Message: "the card says " + phrase.Quote(c.rootVersion().Text) +
			" but has the 0.3 layout, with no interface for 1.0",
		Fix:      `if the server speaks 1.0: cardscope convert --to 1.0; if not, write "0.3.0"`,
		unserved: []schema.Generation{schema.Gen10},
	}
	f.Question = c.askWhatIsSpoken(c.card, meaning.Get(c.doc, "url").Str())
	return []Finding{f.explaining()}
}

// declaresNo10 reports whether a card in the 1.0 layout has interfaces, and none of them is for 1.0.
func (c *inspection) declaresNo10() bool {
	return c.card.Layout == model.Layout10 && len(c.listed) > 0 && !c.offers(schema.Gen10)
}

// no10Interface finds a card that neither generation can use, because of the versions on its interfaces.
func no10Interface(c *inspection) []Finding {
	if !c.declaresNo10() {
		return nil
	}
	f := Finding{
		at:       c.listed[0].Object.Origin.Parent,
		Fix:      "declare what the server speaks: cardscope convert --to 0.3, or --to 1.0 --speaks 1.0",
		unserved: schema.Generations(),
	}
	f.Question = c.askWhatIsSpoken(c.card, c.listed[0].URL.Str())
	var declared wordSet
	for _, e := range c.listed {
		declared.add(e.Version.Text)
		if !versionExists(e.Minor()) {
			f.explains = append(f.explains, e.Version)
		}
	}
	f.Message = "the interfaces declare " + quoteAll(declared.words) + " and not 1.0, and there is no url for 0.3"
	if c.newer != "" {
		f.aside = " (" + tooNew(c.newer) + ")"
	}
	return []Finding{f}
}

// noProtocolVersion finds url without protocolVersion. The repair is certain if a 0.3 interface has the same address.
func noProtocolVersion(c *inspection) []Finding {
	url := meaning.Get(c.doc, "url")
	if url == nil || !unstated(c.rootVersion()) || c.hasStrayURL() {
		return nil
	}
	f := Finding{
		at:      url,
		Path:    "/protocolVersion",
		Message: "the card has url but no protocolVersion, which 0.3 requires",
		Fix:     `add "protocolVersion" with the version of A2A that the server speaks`,
		JSON:    stringMember("protocolVersion", "0.3.0"),
	}
	statesIt := func(e endpoint) bool { return e.URL.Str() == url.Str() && e.Minor() == "0.3" }
	if slices.ContainsFunc(c.listed, statesIt) {
		f.Repair = certain(edit.Set(c.doc, "protocolVersion", model.NewString("0.3.0"), url.InputKey()))
	} else {
		f.Question = c.askWhatIsSpoken(c.card, url.Str())
	}
	return []Finding{f}
}

// askVersionOf asks which version one entry of supportedInterfaces speaks.
func (c *inspection) askVersionOf(e endpoint) *Question {
	key := cmp.Or(e.Version.InputKey(), "protocolVersion")
	return c.askVersion(e.URL.Str(), textAt(e.Object, key), string(schema.Gen10), string(schema.Gen03))
}

// interfaceVersion finds an entry of supportedInterfaces without a version. The repair is certain if the card as a
// whole says 1.0.
func interfaceVersion(c *inspection) (faults []Finding) {
	for _, e := range c.listed {
		if !unstated(e.Version) {
			continue
		}
		f := Finding{
			at:      e.Object,
			Path:    e.Object.Path() + "/protocolVersion",
			Message: "an interface has no protocolVersion",
			Fix:     "state on each interface what the server speaks there",
			JSON:    stringMember("protocolVersion", "1.0"),
		}
		stated := meaning.CardVersions(c.doc)
		if c.card.Layout == model.Layout10 && slices.Equal(stated, []string{"1.0"}) {
			f.Repair = certain(edit.Set(e.Object, "protocolVersion", model.NewString(stated[0])))
		} else {
			f.Question = c.askVersionOf(e)
		}
		if c.card.Layout == model.Layout10 { // a version on the card is in the wrong place, and no leftover to remove
			f.explains = []*model.Value{c.rootVersion()}
		}
		faults = append(faults, f)
	}
	return faults
}

// isTooNew reports whether a major.minor version comes after 1.0, and has no definition here.
func isTooNew(minor string) bool { return meaning.IsNewer(minor) && !versionExists(minor) }

// tooNew says that a version comes after those that have a definition here.
func tooNew(version string) string {
	return "A2A " + phrase.Quote(version) + " is newer than the versions that cardscope knows"
}

// unknownVersion finds a version that is newer than ours, one that A2A never had, or one in an odd form such as "v1.0".
func unknownVersion(c *inspection) (faults []Finding) {
	stated := slices.Clone(c.listed)
	if c.addresses(schema.Gen03) {
		root := meaning.Endpoint{URL: meaning.Get(c.doc, "url"), Version: c.rootVersion()}
		stated = append(stated, endpoint{Endpoint: root})
	}
	for _, e := range stated {
		version := e.Version
		f := Finding{at: version}
		minor := model.MinorVersion(version.Str())
		isNewer := isTooNew(minor)
		isForNewer := isNewer && e.Listed
		switch {
		case version.Str() == "":
			continue
		case isForNewer && (version.Text == minor || plainVersion.MatchString(version.Text)):
			f.Severity = Note
			f.Message = tooNew(version.Text) + ", so the card is checked as 1.0"
			f.Fix = "no change is needed, unless this is the version of JSON-RPC or of the agent"
		case !versionExists(minor) && !isForNewer:
			f.Message = "there is no A2A " + phrase.Quote(version.Text)
			if isNewer {
				f.Message = tooNew(version.Text) + ", and url is for 0.3 clients"
			}
			f.Fix = `write the version of A2A, 0.3 or 1.0; the agent's own version goes in "version"`
			f.Question = c.askWhatIsSpoken(c.card, e.URL.Str())
			if e.Listed {
				f.Question = c.askVersionOf(e)
			}
		case !plainVersion.MatchString(version.Text):
			f.Message = phrase.Quote(version.Text) + " is not how version " + minor + " is written"
			f.Fix = "write major.minor"
			f.JSON = stringMember("protocolVersion", minor)
			f.Repair = certain(replaceText(version, minor))
		default:
			continue
		}
		faults = append(faults, f.explaining())
	}
	return faults
}

// oldProtocol points out a card that declares 0.1 or 0.2.
func oldProtocol(c *inspection) []Finding {
	version := c.rootVersion()
	if c.card.Layout != model.LayoutLegacy || version == nil {
		return nil
	}
	return []Finding{{
		at: version,
		Message: "the card declares " + phrase.Quote(version.Text) +
			", and no current client speaks anything older than 0.3",
		Fix: "upgrade the server to 0.3 or 1.0 first, and then the card: cardscope convert --to dual",

		Question: c.askWhatIsSpoken(c.card, meaning.Get(c.doc, "url").Str()),
	}}
}

// versionPatch finds a patch number in the version of an interface.
func versionPatch(c *inspection) (faults []Finding) {
	for _, e := range c.listed {
		if !e.Version.Is(model.String) || e.Version.Text == e.Minor() {
			continue
		}
		f := Finding{
			at: e.Version,
			Message: "versions on interfaces are major.minor, and a server that compares them as text refuses " +
				phrase.Quote(e.Version.Text),
			Fix:    "leave the patch number out",
			JSON:   stringMember("protocolVersion", e.Minor()),
			Repair: certain(replaceText(e.Version, e.Minor())),
		}
		if e.Minor() != "0.3" {
			f.Severity = Note
		}
		faults = append(faults, f)
	}
	return faults
}

// generationUnserved says that the card has nothing for a generation, unless that is another rule's fault.
func generationUnserved(c *inspection) (faults []Finding) {
	if len(c.endpoints) == 0 || c.isMislabelled() || c.declaresNo10() || c.bytes != nil {
		return nil
	}
	for _, g := range schema.Generations() {
		served := c.offers(g) || !c.goesTo(g)
		reportedElsewhere := c.siblingOffers(g) || c.addresses(g) && len(c.listed) == 0
		if served || reportedElsewhere {
			continue
		}
		f := Finding{
			at:       c.doc,
			Message:  string(g) + " clients find no endpoint, because " + c.whyUnserved(g, "the card"),
			aside:    c.fallbacks(g),
			briefly:  c.whyUnserved(g, "it"),
			Fix:      "to serve them too, if the server speaks " + string(g) + ": cardscope convert --to dual",
			Target:   model.LayoutDual, // serving one generation must not cut off the other
			unserved: []schema.Generation{g},
		}
		if g == schema.Gen03 {
			f.Step = "write-root-endpoint"
		}
		faults = append(faults, f)
	}
	return faults
}

// whyUnserved says what the card lacks for a generation. The noun is the word for the card in that clause.
func (c *inspection) whyUnserved(g schema.Generation, noun string) string {
	switch {
	case g == schema.Gen03:
		return noun + ` has no "url"`
	case c.addresses(g):
		return "no interface declares 1.0"
	}
	return noun + ` has no "supportedInterfaces"`
}

// fallbacks names the clients of a generation that reach the agent by speaking the other's protocol.
func (c *inspection) fallbacks(g schema.Generation) string {
	var names []string
	for _, result := range c.results {
		if result.Client.Generation == g && result.FallsBack() && result.Outcome.Reaches() {
			names = append(names, result.Client.Name)
		}
	}
	if names == nil {
		return ""
	}
	return " (these still connect by falling back: " + phrase.Enumerate(names) + ")"
}
