package check

import (
	"cmp"
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/internal/meaning"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

var versions = []string{"0.1", "0.2", "0.3", "1.0"}

func (c *inspection) rootVersion() *model.Value { return meaning.Get(c.doc, "protocolVersion") }

func (c *inspection) listed() (listed []*endpoint) {
	return slices.DeleteFunc(slices.Clone(c.endpoints), func(e *endpoint) bool { return !e.listed })
}

func dualMismatch(c *inspection) {
	root := meaning.Get(c.doc, "url")
	if c.card.Layout != model.LayoutDual || root.Str() == "" || len(c.listed()) == 0 {
		return
	}
	if !slices.ContainsFunc(c.listed(), func(e *endpoint) bool { return e.URL.Str() == root.Text && (e.Minor() == "0.3" || e.Minor() == "") }) {
		c.report(root, advice{
			message: "0.3 clients call url, but no entry of supportedInterfaces says that 0.3 is spoken there", degrades: only03,
			fix: `if it is, list it with protocolVersion "0.3" too; if not, remove url and the other 0.3 fields`,
		})
	}
}

func mislabelled(c *inspection) {
	if version := c.rootVersion(); c.card.Layout == model.Layout03 && strings.HasPrefix(model.MinorVersion(version.Str()), "1.") {
		c.explain(version, advice{
			message: "the card says " + model.Quote(version.Text) + " but has the 0.3 layout: 1.0 clients find no interface, and 0.3 clients call a server that claims not to speak 0.3",
			fix:     `if the server speaks 1.0: cardscope convert --to 1.0; if not, write "0.3.0"`, degrades: only03,
		})
	}
}

func no10Interface(c *inspection) {
	if listed := c.listed(); c.card.Layout == model.Layout10 && len(listed) > 0 && len(c.candidates(schema.Gen10)) == 0 {
		c.report(listed[0].Object.Origin.Parent, advice{
			message: "neither generation can use the card: no interface declares 1.0, and 0.3 clients do not read supportedInterfaces",
			fix:     "declare what the server speaks: cardscope convert --to 0.3, or --to 1.0 --speaks 1.0",
		})
	}
}

func noPreferredTransport(c *inspection) {
	url := meaning.Get(c.doc, "url")
	if transport := meaning.Get(c.doc, "preferredTransport"); url.Str() != "" && transport.Empty() {
		c.report(url, advice{
			path: "/preferredTransport", message: "the Go 0.3 client cannot use url without preferredTransport; the others assume JSONRPC",
			fix: "state the transport", json: stringMember("preferredTransport", meaning.JSONRPC), degrades: only03,
		})
	}
}

func noProtocolVersion(c *inspection) {
	if url := meaning.Get(c.doc, "url"); url != nil && c.rootVersion().Empty() {
		c.report(url, advice{
			path: "/protocolVersion", message: "0.3 requires protocolVersion: clients assume 0.3.0, and validators reject the card",
			fix: "state the version", json: stringMember("protocolVersion", "0.3.0"),
		})
	}
}

func interfaceVersion(c *inspection) {
	for _, e := range c.listed() {
		if e.Version.Empty() {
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
		case !strings.HasPrefix(version.Text, minor):
			c.explain(version, advice{
				message: "clients that compare the version as text do not take " + model.Quote(version.Text) + " for " + minor, degrades: degrades,
				fix: "write major.minor", json: stringMember("protocolVersion", minor),
			})
		}
	}
	for _, e := range c.listed() {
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
	for _, e := range c.listed() {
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

func interfaceOrder(c *inspection) {
	listed := c.listed()
	firstNew := slices.IndexFunc(listed, func(e *endpoint) bool { return e.audience() == schema.Gen10 })
	if firstNew > 0 && strings.HasPrefix(listed[0].Minor(), "0.") {
		c.report(listed[0].Object, advice{
			message: "a " + listed[0].Minor() + " interface comes before the 1.0 ones, and the JS 1.x client may take the first whatever it speaks",
			fix:     "list the 1.0 interfaces first", degrades: only10,
		})
	}
}

func repeatedInterface(c *inspection) {
	seen := map[[4]string]bool{}
	for _, e := range c.listed() {
		key := [4]string{e.URL.Str(), e.BindingName(), e.Minor(), e.Tenant.Str()}
		if seen[key] {
			c.report(e.Object, advice{message: "an interface repeats an earlier one, so a client that fails over tries the same address again", fix: "remove it"})
		}
		seen[key] = true
	}
}

func bindingSpelling(c *inspection) {
	for _, e := range c.endpoints {
		if written := e.Binding.Str(); written != "" && written != e.BindingName() {
			c.report(e.Binding, advice{
				message: "clients match bindings exactly, so the Go client refuses " + model.Quote(written),
				fix:     "write " + e.BindingName(), json: stringMember(e.Binding.InputKey(), e.BindingName()), degrades: e.affects(),
			})
		} else if near := model.Similar(written, []string{meaning.JSONRPC, meaning.REST}); !meaning.Standard(written) && len(near) > 0 {
			c.explain(e.Binding, advice{
				message: "no client has the binding " + model.Quote(written), degrades: e.affects(),
				fix: "write " + near[0] + ", if that is meant", json: stringMember(e.Binding.InputKey(), near[0]),
			})
		}
	}
}

func customBinding(c *inspection) {
	var seen distinct
	for _, e := range c.endpoints {
		if binding := e.BindingName(); binding != "" && !meaning.Standard(binding) && !c.claimed[e.Binding] && seen.add(binding) {
			c.report(e.Binding, advice{
				message: "official clients skip the custom binding " + model.Quote(binding) + " unless someone plugs a transport in",
				fix:     "if it is one of the three, write JSONRPC, GRPC or HTTP+JSON",
			})
		}
	}
}

func noJSONRPC(c *inspection) {
	for _, g := range c.audience {
		candidates := c.candidates(g)
		offers := func(bindings ...string) bool {
			return slices.ContainsFunc(candidates, func(e *endpoint) bool { return slices.Contains(bindings, e.BindingName()) })
		}
		if offers(meaning.GRPC, meaning.REST) && !offers(meaning.JSONRPC) {
			c.report(cmp.Or(candidates[0].Binding, candidates[0].URL), advice{
				message: "there is no JSONRPC interface for " + string(g) + ", and that is all the Python client tries by default",
				fix:     "offer JSONRPC too, or tell Python users to enable " + candidates[0].BindingName(),
			})
		}
	}
}
