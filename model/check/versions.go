package check

import (
	"cmp"
	"regexp"
	"slices"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/internal/meaning"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

var (
	versions     = []string{"0.1", "0.2", "0.3", "1.0"}
	plainVersion = regexp.MustCompile(`^\d\.\d(\.(0|[1-9]\d*))?$`)
)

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
	return []fault{{
		at:       meaning.Get(c.doc, "url"),
		message:  "0.3 clients call url, but no entry of supportedInterfaces says that 0.3 is spoken there with that binding",
		fix:      `if it is, list it with protocolVersion "0.3" too; if not, remove url and the other 0.3 fields`,
		surfaces: []string{"/preferredTransport", "/protocolVersion"},
	}}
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
		message: "the card says " + model.Quote(c.rootVersion().Text) + " but has the 0.3 layout, with no interface for 1.0",
		fix:     `if the server speaks 1.0: cardscope convert --to 1.0; if not, write "0.3.0"`,
		strands: []schema.Generation{schema.Gen10},
	}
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
	var declared distinct
	for _, e := range c.listed {
		declared.add(e.Version.Text)
		if !slices.Contains(versions, e.Minor()) {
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
	return []fault{{
		at:      url,
		path:    "/protocolVersion",
		message: "the card has url but no protocolVersion, which 0.3 requires",
		fix:     "state the version",
		json:    stringMember("protocolVersion", "0.3.0"),
	}}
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
		if c.card.Layout == model.Layout10 { // a version on the card is in the wrong place, and no leftover to remove
			f.explains = []*model.Value{c.rootVersion()}
		}
		faults = append(faults, f)
	}
	return faults
}

func unknownVersion(c *inspection) (faults []fault) {
	var stated []*model.Value
	for _, e := range c.listed {
		stated = append(stated, e.Version)
	}
	if c.addresses(schema.Gen03) {
		stated = append(stated, c.rootVersion())
	}
	for _, version := range stated {
		f := fault{at: version}
		switch minor := model.MinorVersion(version.Str()); {
		case version.Str() == "":
			continue
		case !slices.Contains(versions, minor):
			f.message = "there is no A2A " + model.Quote(version.Text)
			f.fix = "write the protocol's version, 0.3 or 1.0; the agent's own goes in version"
		case !plainVersion.MatchString(version.Text):
			f.message = model.Quote(version.Text) + " is not how version " + minor + " is written"
			f.fix = "write major.minor"
			f.json = stringMember("protocolVersion", minor)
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
		message: "the card declares " + model.Quote(version.Text) + ", and no current client speaks anything older than 0.3",
		fix:     "once the server speaks 0.3 or 1.0, say so: cardscope convert --to dual",
	}}
}

func versionPatch(c *inspection) (faults []fault) {
	for _, e := range c.listed {
		if !e.Version.Is(model.String) || e.Version.Text == e.Minor() {
			continue
		}
		f := fault{
			at:      e.Version,
			message: "versions on interfaces are major.minor, and a server that compares them as text refuses " + model.Quote(e.Version.Text),
			fix:     "leave the patch number out",
			json:    stringMember("protocolVersion", e.Minor()),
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
					manual:  earlier != &c.listed[0],
				}}
			}
		}
	}
	return nil
}
