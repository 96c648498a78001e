package check

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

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

func dualMismatch(c *inspection) {
	if c.card.Layout != model.LayoutDual || len(c.listed) == 0 {
		return
	}
	root := c.endpoints[len(c.listed)]
	matches := func(e *endpoint) bool {
		sameBinding := root.Binding.Empty() || e.BindingName() == "" || e.BindingName() == root.BindingName()
		return e.URL.Str() == root.URL.Text && sameBinding && (e.Minor() == "0.3" || e.Minor() == "")
	}
	if root.URL.Str() != "" && !c.claimed[root.URL] && !slices.ContainsFunc(c.listed, matches) {
		c.report(root.URL, advice{
			message: "0.3 clients call url, but no entry of supportedInterfaces says that 0.3 is spoken there with that binding", degrades: only03,
			fix: `if it is, list it with protocolVersion "0.3" too; if not, remove url and the other 0.3 fields`,
		})
	}
}

func mislabelled(c *inspection) {
	if version := c.rootVersion(); c.card.Layout == model.Layout03 && strings.HasPrefix(model.MinorVersion(version.Str()), "1.") {
		c.stranded = only10
		c.explain(version, advice{
			message: "the card says " + model.Quote(version.Text) + " but has the 0.3 layout: 1.0 clients find no interface, and 0.3 clients call a server that claims not to speak 0.3",
			fix:     `if the server speaks 1.0: cardscope convert --to 1.0; if not, write "0.3.0"`, degrades: only03,
		})
	}
}

func no10Interface(c *inspection) {
	if c.card.Layout != model.Layout10 || len(c.listed) == 0 || len(c.candidates(schema.Gen10)) > 0 {
		return
	}
	var declared distinct
	for _, e := range c.listed {
		declared.add(e.Version.Text)
		c.claimed[e.Version] = !slices.Contains(versions, e.Minor())
	}
	c.stranded = schema.Generations()
	c.report(c.listed[0].Object.Origin.Parent, advice{
		message: "neither generation can use the card: its interfaces declare " + quoteAll(declared.words) + " and not 1.0, and 0.3 clients do not read supportedInterfaces",
		fix:     "declare what the server speaks: cardscope convert --to 0.3, or --to 1.0 --speaks 1.0",
	})
}

// strayURL reports whether url matches no interface. Then it is most often a leftover, and asking for the fields around it would mislead.
func (c *inspection) strayURL() bool { return c.fired(ruleDualMismatch) }

func noPreferredTransport(c *inspection) {
	url := meaning.Get(c.doc, "url")
	if url.Str() == "" || !unstated(meaning.Get(c.doc, "preferredTransport")) || c.strayURL() {
		return
	}
	a := advice{
		path: "/preferredTransport", message: "the Go 0.3 client cannot use url without preferredTransport; the others assume JSONRPC",
		fix: "state the transport", json: stringMember("preferredTransport", meaning.JSONRPC), degrades: only03,
	}
	for _, e := range c.endpoints {
		switch {
		case e.Object == nil || e.URL.Str() != url.Text || !meaning.Standard(e.Binding.Str()):
		case e.Binding.Text != meaning.JSONRPC:
			a.json = "" // the card itself casts doubt on the default
		case !e.listed:
			a.message, a.degrades = "without preferredTransport the Go 0.3 client skips url, and connects only because additionalInterfaces repeats it", nil
		}
	}
	c.report(url, a)
}

func noProtocolVersion(c *inspection) {
	if url := meaning.Get(c.doc, "url"); url != nil && unstated(c.rootVersion()) && !c.strayURL() {
		c.report(url, advice{
			path: "/protocolVersion", message: "0.3 requires protocolVersion: clients assume 0.3.0, and validators reject the card",
			fix: "state the version", json: stringMember("protocolVersion", "0.3.0"),
		})
	}
}

func interfaceVersion(c *inspection) {
	for _, e := range c.listed {
		if unstated(e.Version) {
			if root := c.rootVersion(); root != nil && c.card.Layout == model.Layout10 {
				c.claimed[root] = true // the version in the wrong place, not a leftover to remove
			}
			c.report(e.Object, advice{
				path: e.Object.Path() + "/protocolVersion", message: `an interface has no protocolVersion, so the Go client skips it and may say "no compatible transports"`,
				fix: "state on each interface what the server speaks there", json: stringMember("protocolVersion", "1.0"), degrades: only10,
			})
		}
	}
}

func interfaceKeys(c *inspection) {
	for _, e := range c.endpoints {
		right, wrong := "transport", "protocolBinding"
		if e.listed {
			right, wrong = wrong, right
		}
		if stray := meaning.Get(e.Object, wrong); stray != nil && meaning.Get(e.Object, right) == nil {
			e.unusable = "its interface has " + wrong + " where clients read " + right
			c.claimed[e.Object] = true
			c.report(stray, advice{
				message: "clients find no binding here: they read " + right + ", and " + wrong + " belongs to the other layout",
				fix:     "rename the key", json: member(right, stray), degrades: e.affects(),
			})
		}
	}
}

func unknownVersion(c *inspection) {
	judge := func(version *model.Value, degrades []schema.Generation) {
		minor := model.MinorVersion(version.Str())
		switch {
		case version.Str() == "" || c.claimed[version]:
		case !slices.Contains(versions, minor):
			c.explain(version, advice{
				message: "there is no A2A " + model.Quote(version.Text) + ", and clients that match on the version skip it", degrades: degrades,
				fix: "write the protocol's version, 0.3 or 1.0; the agent's own goes in version",
			})
		case !plainVersion.MatchString(version.Text):
			c.explain(version, advice{
				message: "clients that compare the version as text do not take " + model.Quote(version.Text) + " for " + minor, degrades: degrades,
				fix: "write major.minor", json: stringMember("protocolVersion", minor),
			})
		}
	}
	for _, e := range c.listed {
		judge(e.Version, e.affects())
	}
	if c.addresses(schema.Gen03) {
		judge(c.rootVersion(), nil)
	}
}

func oldProtocol(c *inspection) {
	if version := c.rootVersion(); c.card.Layout == model.LayoutLegacy && version != nil {
		c.report(version, advice{
			message: "the card declares " + model.Quote(version.Text) + "; 0.3 clients connect anyway, and send 0.3 requests",
			fix:     "once the server speaks 0.3 or 1.0, say so: cardscope convert --to dual",
		})
	}
}

func versionPatch(c *inspection) {
	for _, e := range c.listed {
		if minor := e.Minor(); !c.claimed[e.Version] && e.Version.Is(model.String) && e.Version.Text != minor {
			a := advice{message: "versions on interfaces are major.minor, and some servers refuse " + model.Quote(e.Version.Text) + " in A2A-Version", severity: Note}
			if minor == "0.3" {
				a = advice{message: model.Quote(e.Version.Text) + " is not taken for 0.3: a Go server then serves an empty url, and a JS server refuses 0.3 calls"}
			}
			a.fix, a.json = "leave the patch number out", stringMember("protocolVersion", minor)
			c.report(e.Version, a)
		}
	}
}

// interfaceOrder looks at the head of the list, and at the first entry of each binding.
func interfaceOrder(c *inspection) {
	first := map[string]*endpoint{}
	for _, e := range c.listed {
		binding := e.BindingName()
		first[binding] = cmp.Or(first[binding], e)
		for _, earlier := range []*endpoint{c.listed[0], first[binding]} {
			if e.audience() == schema.Gen10 && strings.HasPrefix(earlier.Minor(), "0.") {
				c.report(earlier.Object, advice{
					message: "a " + earlier.Minor() + " interface comes before the 1.0 ones, and the JS 1.x client may take the first whatever it speaks",
					fix:     "list the 1.0 interfaces first", degrades: only10, manual: earlier != c.listed[0],
				})
				return
			}
		}
	}
}

func repeatedInterface(c *inspection) {
	first := map[[4]string]*endpoint{}
	for _, e := range c.listed {
		key := [4]string{e.URL.Str(), e.BindingName(), e.Minor(), e.Tenant.Str()}
		if first[key] == nil {
			first[key] = e
		} else if e.URL.Str() != "" {
			c.report(e.Object, advice{
				message: "an interface repeats an earlier one, so a client that fails over tries the same address again", fix: "remove it",
				manual: !e.Object.Equal(first[key].Object), // conversion keeps an entry that has keys of its own
			})
		}
	}
}

func bindingSpelling(c *inspection) {
	for _, e := range c.endpoints {
		written, meant := e.Binding.Str(), e.BindingName()
		if written == "" || meaning.Standard(written) {
			continue
		}
		a := advice{message: "no client has the binding " + model.Quote(written), degrades: e.affects(), manual: true}
		switch near := model.Similar(written, []string{meaning.JSONRPC, meaning.REST}); {
		case meant != written:
			a.message, a.manual = "clients match bindings exactly, so the Go client refuses "+model.Quote(written), false
			a.fix, a.json = "write "+meant, stringMember(e.Binding.InputKey(), meant)
		case len(near) > 0:
			a.fix, a.json = "write "+near[0]+", if that is meant", stringMember(e.Binding.InputKey(), near[0])
		case slices.Contains([]string{"http", "https", "json"}, model.Fold(written)):
			a.fix = "write JSONRPC or HTTP+JSON, whichever the server speaks"
		default:
			continue
		}
		c.explain(e.Binding, a)
	}
}

func customBinding(c *inspection) {
	var seen distinct
	for _, e := range c.endpoints {
		if binding := e.BindingName(); binding != "" && !meaning.Standard(binding) && !c.claimed[e.Binding] && seen.add(binding) {
			c.report(e.Binding, advice{
				message: "official clients skip the custom binding " + model.Quote(binding) + " unless someone plugs a transport in",
				fix:     "nothing, if that is intended; official clients need an interface with JSONRPC, GRPC or HTTP+JSON",
			})
		}
	}
}

func noJSONRPC(c *inspection) {
	for _, g := range c.audience {
		candidates := c.candidates(g)
		offering := func(bindings ...string) int {
			return slices.IndexFunc(candidates, func(e *endpoint) bool { return slices.Contains(bindings, e.BindingName()) })
		}
		if other := offering(meaning.GRPC, meaning.REST); other >= 0 && offering(meaning.JSONRPC) < 0 {
			c.report(candidates[other].Binding, advice{
				message: "there is no JSONRPC interface for " + string(g) + ", and that is all the Python client tries by default",
				fix:     "offer JSONRPC too, or tell Python users to enable " + candidates[other].BindingName(),
			})
		}
	}
}
