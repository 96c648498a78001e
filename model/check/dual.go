package check

import (
	"cmp"
	"slices"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/internal/meaning"
	"github.com/a2a-cardscope/cardscope/model/phrase"
)

// hasStrayURL reports whether a dual card's url matches none of its interfaces. It is then most often
// a leftover, and asking for the fields around it would mislead.
func (c *inspection) hasStrayURL() bool {
	if c.card.Layout != model.LayoutDual || len(c.listed) == 0 {
		return false
	}
	root := c.rootEndpoints()[0]
	matches := func(e endpoint) bool {
		sameBinding := root.Binding.Empty() || e.BindingName() == "" || e.BindingName() == root.BindingName()
		return e.URL.Str() == root.URL.Text && sameBinding && (e.Minor() == "0.3" || e.Minor() == "")
	}
	return root.URL.Str() != "" && root.flaw == 0 && !slices.ContainsFunc(c.listed, matches)
}

// dualMismatch finds a dual card whose url is not among its 0.3 interfaces.
func dualMismatch(c *inspection) []Finding {
	if !c.hasStrayURL() {
		return nil
	}
	f := cmp.Or(c.halfRewritten(), c.halfEdited(), &Finding{
		at:      meaning.Get(c.doc, "url"),
		Message: "0.3 clients call url, but supportedInterfaces has no 0.3 entry with that address and binding",
		Fix: `if the server speaks 0.3 there, add an entry with protocolVersion "0.3"; ` +
			"if not, remove url and the other 0.3 fields",
	})
	f.noticedAt = []string{"/preferredTransport", "/protocolVersion"}
	return []Finding{*f}
}

// halfEdited recognises a dual card whose url and whose 0.3 interface of the same binding have different addresses.
// Only a person knows which is right. An interface that has url's address keeps it, since that may be its own.
func (c *inspection) halfEdited() *Finding {
	root := c.rootEndpoints()[0]
	at := slices.IndexFunc(c.listed, func(e endpoint) bool {
		return e.Minor() == "0.3" && e.BindingName() == root.BindingName() && e.parsed != nil
	})
	if at < 0 {
		return nil
	}
	twin := c.listed[at]
	everywhere := func(answer string) (edits []model.Edit, _ error) {
		for _, e := range c.endpoints {
			isDisputed := e.URL.Str() == twin.URL.Text || !e.Listed && e.URL.Str() == root.URL.Text
			if isDisputed && e.URL.Text != answer {
				edits = append(edits, replaceText(e.URL, answer))
			}
		}
		return edits, nil
	}
	const prompt = "Which address is right?"
	return &Finding{
		at: root.URL,
		Message: "url is " + phrase.Quote(root.shown()) + ", but the 0.3 entry of supportedInterfaces has " +
			phrase.Quote(twin.shown()),
		Fix:      "decide which address is right, and put it in every place",
		Question: askAddress(prompt, root.BindingName(), everywhere, root.published(), twin.published()),
		manual:   true,
	}
}

// halfRewritten recognises a dual card behind a gateway that knows only 0.3: url is public, and every entry of
// supportedInterfaces is still private. The public half is then the right one.
func (c *inspection) halfRewritten() *Finding {
	isPrivate := func(e endpoint) bool { return e.parsed != nil && meaning.PrivateHost(e.parsed.Hostname()) }
	isPublic := func(e endpoint) bool { return e.parsed != nil && !isPrivate(e) }
	older := c.rootEndpoints()
	if !isPublic(older[0]) || slices.ContainsFunc(c.listed, isPublic) || !isPrivate(c.listed[0]) {
		return nil
	}
	f := &Finding{
		at: c.listed[0].URL,
		Message: "url is public, and supportedInterfaces still has the private host " +
			phrase.Quote(c.listed[0].parsed.Hostname()) + ": a gateway probably rewrote only the 0.3 fields",
		Fix:    "make the gateway rewrite supportedInterfaces too, or have the server publish its public address",
		manual: true,
	}
	var edits []model.Edit
	for _, e := range c.listed {
		f.explains = append(f.explains, e.URL)
		replacesIt := func(o endpoint) bool { return isPublic(o) && o.BindingName() == e.BindingName() }
		public := slices.IndexFunc(older, replacesIt)
		if public >= 0 && e.URL != nil {
			edits = append(edits, replaceText(e.URL, older[public].URL.Text))
		}
	}
	f.Repair = likely("it assumes that the gateway forwards both versions at the same address", edits...)
	return f
}
