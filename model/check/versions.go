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

var plainVersion = regexp.MustCompile(`^\d\.\d(\.(0|[1-9]\d*))?$`)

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

// hasStrayURL reports whether a dual card's url matches none of its interfaces. It is then most often
// a leftover, and asking for the fields around it would mislead.
func (c *inspection) hasStrayURL() bool {
	if c.card.Layout != model.LayoutDual || len(c.listed) == 0 {
		return false
	}
	root := c.endpoints[len(c.listed)]
	matches := func(e endpoint) bool {
		sameBinding := root.Binding.Empty() || e.BindingName() == "" || e.BindingName() == root.BindingName()
		return e.URL.Str() == root.URL.Text && sameBinding && (e.Minor() == "0.3" || e.Minor() == "")
	}
	return root.URL.Str() != "" && root.flaw == 0 && !slices.ContainsFunc(c.listed, matches)
}

func dualMismatch(c *inspection) []fault {
	if !c.hasStrayURL() {
		return nil
	}
	if f := c.halfRewritten(); f != nil {
		return []fault{*f}
	}
	return []fault{{
		at:      meaning.Get(c.doc, "url"),
		message: "0.3 clients call url, but supportedInterfaces has no 0.3 entry with that address and binding",
		fix: `if the server speaks 0.3 there, add an entry with protocolVersion "0.3"; ` +
			"if not, remove url and the other 0.3 fields",
		surfaces: []string{"/preferredTransport", "/protocolVersion"},
	}}
}

// halfRewritten recognises a dual card behind a gateway that knows only 0.3: url is public, and every entry of
// supportedInterfaces is still private. The public half is then the right one.
func (c *inspection) halfRewritten() *fault {
	isPrivate := func(e endpoint) bool { return e.parsed != nil && meaning.PrivateHost(e.parsed.Hostname()) }
	isPublic := func(e endpoint) bool { return e.parsed != nil && !isPrivate(e) }
	older := c.endpoints[len(c.listed):]
	if !isPublic(older[0]) || slices.ContainsFunc(c.listed, isPublic) || !isPrivate(c.listed[0]) {
		return nil
	}
	f := &fault{
		at: c.listed[0].URL,
		message: "url is public, and supportedInterfaces still has the private host " +
			phrase.Quote(c.listed[0].parsed.Hostname()) + ": a gateway probably rewrote only the 0.3 fields",
		fix:      "make the gateway rewrite supportedInterfaces too, or have the server publish its public address",
		surfaces: []string{"/preferredTransport", "/protocolVersion"},
		manual:   true,
	}
	var edits []model.Edit
	for _, e := range c.listed {
		f.explains = append(f.explains, e.URL)
		public := slices.IndexFunc(older, func(o endpoint) bool { return isPublic(o) && o.BindingName() == e.BindingName() })
		if public >= 0 && e.URL != nil {
			edits = append(edits, replaceText(e.URL, older[public].URL.Text))
		}
	}
	f.repair = likely("it assumes that the gateway forwards both versions at the same address", edits...)
	return f
}

func (c *inspection) isMislabelled() bool {
	return c.card.Layout == model.Layout03 && meaning.GenerationOf(model.MinorVersion(c.rootVersion().Str())) == schema.Gen10
}

func mislabelled(c *inspection) []fault {
	if !c.isMislabelled() {
		return nil
	}
	f := fault{
		at:      c.rootVersion(),
		message: "the card says " + phrase.Quote(c.rootVersion().Text) + " but has the 0.3 layout, with no interface for 1.0",
		fix:     `if the server speaks 1.0: cardscope convert --to 1.0; if not, write "0.3.0"`,
		strands: []schema.Generation{schema.Gen10},
	}
	f.question = c.askWhatIsSpoken(c.card, meaning.Get(c.doc, "url").Str())
	return []fault{f.explaining()}
}

func (c *inspection) declaresNo10() bool {
	return c.card.Layout == model.Layout10 && len(c.listed) > 0 && !c.offers(schema.Gen10)
}

func no10Interface(c *inspection) []fault {
	if !c.declaresNo10() {
		return nil
	}
	f := fault{
		at:      c.listed[0].Object.Origin.Parent,
		fix:     "declare what the server speaks: cardscope convert --to 0.3, or --to 1.0 --speaks 1.0",
		strands: schema.Generations(),
	}
	f.question = c.askWhatIsSpoken(c.card, c.listed[0].URL.Str())
	var declared distinct
	for _, e := range c.listed {
		declared.add(e.Version.Text)
		if !versionExists(e.Minor()) {
			f.explains = append(f.explains, e.Version)
		}
	}
	f.message = "the interfaces declare " + quoteAll(declared.words) + " and not 1.0, and there is no url for 0.3"
	return []fault{f}
}

func noProtocolVersion(c *inspection) []fault {
	url := meaning.Get(c.doc, "url")
	if url == nil || !unstated(c.rootVersion()) || c.hasStrayURL() {
		return nil
	}
	f := fault{
		at:      url,
		path:    "/protocolVersion",
		message: "the card has url but no protocolVersion, which 0.3 requires",
		fix:     `add "protocolVersion" with the version of A2A that the server speaks`,
		json:    stringMember("protocolVersion", "0.3.0"),
	}
	statesIt := func(e endpoint) bool { return e.URL.Str() == url.Str() && e.Minor() == "0.3" }
	if slices.ContainsFunc(c.listed, statesIt) {
		f.repair = certain(edit.Set(c.doc, "protocolVersion", model.NewString("0.3.0"), url.InputKey()))
	} else {
		f.question = c.askWhatIsSpoken(c.card, url.Str())
	}
	return []fault{f}
}

// askVersionOf asks which version one entry of supportedInterfaces speaks.
func (c *inspection) askVersionOf(e endpoint) *Question {
	key := cmp.Or(e.Version.InputKey(), "protocolVersion")
	return c.askVersion(e.URL.Str(), textAt(e.Object, key), string(schema.Gen10), string(schema.Gen03))
}

func interfaceVersion(c *inspection) (faults []fault) {
	for _, e := range c.listed {
		if !unstated(e.Version) {
			continue
		}
		f := fault{
			at:      e.Object,
			path:    e.Object.Path() + "/protocolVersion",
			message: "an interface has no protocolVersion",
			fix:     "state on each interface what the server speaks there",
			json:    stringMember("protocolVersion", "1.0"),
		}
		if stated := meaning.CardVersions(c.doc); c.card.Layout == model.Layout10 && slices.Equal(stated, []string{"1.0"}) {
			f.repair = certain(edit.Set(e.Object, "protocolVersion", model.NewString(stated[0])))
		} else {
			f.question = c.askVersionOf(e)
		}
		if c.card.Layout == model.Layout10 { // a version on the card is in the wrong place, and no leftover to remove
			f.explains = []*model.Value{c.rootVersion()}
		}
		faults = append(faults, f)
	}
	return faults
}

func unknownVersion(c *inspection) (faults []fault) {
	stated := slices.Clone(c.listed)
	if c.addresses(schema.Gen03) {
		root := meaning.Endpoint{URL: meaning.Get(c.doc, "url"), Version: c.rootVersion()}
		stated = append(stated, endpoint{Endpoint: root})
	}
	for _, e := range stated {
		version := e.Version
		f := fault{at: version}
		switch minor := model.MinorVersion(version.Str()); {
		case version.Str() == "":
			continue
		case !versionExists(minor):
			f.message = "there is no A2A " + phrase.Quote(version.Text)
			f.fix = `write the version of A2A, 0.3 or 1.0; the agent's own version goes in "version"`
			f.question = c.askWhatIsSpoken(c.card, e.URL.Str())
			if e.Listed {
				f.question = c.askVersionOf(e)
			}
		case !plainVersion.MatchString(version.Text):
			f.message = phrase.Quote(version.Text) + " is not how version " + minor + " is written"
			f.fix = "write major.minor"
			f.json = stringMember("protocolVersion", minor)
			f.repair = certain(replaceText(version, minor))
		default:
			continue
		}
		faults = append(faults, f.explaining())
	}
	return faults
}

func oldProtocol(c *inspection) []fault {
	version := c.rootVersion()
	if c.card.Layout != model.LayoutLegacy || version == nil {
		return nil
	}
	return []fault{{
		at:      version,
		message: "the card declares " + phrase.Quote(version.Text) + ", and no current client speaks anything older than 0.3",
		fix:     "upgrade the server to 0.3 or 1.0 first, and then the card: cardscope convert --to dual",

		question: c.askWhatIsSpoken(c.card, meaning.Get(c.doc, "url").Str()),
	}}
}

func versionPatch(c *inspection) (faults []fault) {
	for _, e := range c.listed {
		if !e.Version.Is(model.String) || e.Version.Text == e.Minor() {
			continue
		}
		f := fault{
			at:      e.Version,
			message: "versions on interfaces are major.minor, and a server that compares them as text refuses " + phrase.Quote(e.Version.Text),
			fix:     "leave the patch number out",
			json:    stringMember("protocolVersion", e.Minor()),
			repair:  certain(replaceText(e.Version, e.Minor())),
		}
		if e.Minor() != "0.3" {
			f.severity = Note
		}
		faults = append(faults, f)
	}
	return faults
}

// interfaceOrder looks at the head of the list, and at the first entry of each binding.
func interfaceOrder(c *inspection) []fault {
	first := map[string]*endpoint{}
	for i, e := range c.listed {
		binding := e.BindingName()
		first[binding] = cmp.Or(first[binding], &c.listed[i])
		for _, earlier := range []*endpoint{&c.listed[0], first[binding]} {
			if e.Audience() == schema.Gen10 && meaning.GenerationOf(earlier.Minor()) == schema.Gen03 {
				return []fault{{
					at:      earlier.Object,
					message: "a " + earlier.Minor() + " interface comes before the 1.0 ones, and so is the preferred one",
					fix:     "list the 1.0 interfaces first",
					repair:  c.olderInterfacesLast(),
					manual:  earlier != &c.listed[0],
				}}
			}
		}
	}
	return nil
}

// olderInterfacesLast moves each 0.x interface behind the last 1.0 one. Each generation keeps its own order.
func (c *inspection) olderInterfacesLast() *Repair {
	var edits []model.Edit
	var behindLast model.Slot
	for _, e := range slices.Backward(c.listed) {
		switch {
		case behindLast.Container == nil && e.Audience() == schema.Gen10:
			behindLast = model.Slot{Container: e.Object.Origin.Parent, Index: int(e.Object.Origin.Index) + 1}
		case behindLast.Container != nil && meaning.GenerationOf(e.Minor()) == schema.Gen03:
			edits = append(edits, edit.Move(e.Object, behindLast))
		}
	}
	slices.Reverse(edits)
	return certain(edits...)
}
