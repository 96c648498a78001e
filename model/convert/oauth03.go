package convert

import (
	"slices"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/internal/meaning"
	"github.com/a2a-cardscope/cardscope/model/phrase"
)

// dropNewOAuth removes the device-code flow and pkceRequired from a 0.3 card. A dual card keeps both.
func dropNewOAuth(c *conversion) {
	if !c.for03() {
		return
	}
	gone := map[string]bool{} // the schemes that have only the device-code flow
	for name, v := range meaning.Declared(c.doc) {
		if meaning.SchemeOf(v).DeviceCodeOnly() {
			gone[name] = true
		}
	}
	needsDeviceCode := func(r meaning.Requirement) bool {
		return slices.ContainsFunc(r.Needs, func(need meaning.Need) bool { return gone[need.Name] })
	}
	if c.for10() {
		c.warnIfNoWayIn(needsDeviceCode)
		return
	}
	// Requirements go first, since how one is read depends on the names that are declared.
	if len(gone) > 0 {
		c.editAlternatives(func(r meaning.Requirement) meaning.Alternatives {
			if !needsDeviceCode(r) {
				return meaning.Alternatives{r}
			}
			c.lose(r.Value, "the alternative "+phrase.Shorten(r.String(), 200)+" needs the device-code flow")
			return nil
		})
	}
	c.editSchemes(func(m model.Member, scheme meaning.Scheme) []model.Member {
		flows := m.Value.Get("flows")
		switch {
		case gone[m.Key]:
			c.lose(m.Value, "its only flow is the device-code flow, which 0.3 lacks")
			return nil
		case scheme.Kind.Type != "oauth2" || !flows.Is(model.Object):
			return []model.Member{m}
		}
		return []model.Member{member(m.Key, m.Value.With("flows", c.flowsFor03(flows)))}
	})
}

// warnIfNoWayIn warns of each list of requirements in a dual card that leaves 0.3 clients no way in.
func (c *conversion) warnIfNoWayIn(needsDeviceCode func(meaning.Requirement) bool) {
	const warning = "every way to authenticate here needs the device-code flow, which 0.3 lacks, " +
		"so 0.3 clients cannot get a token; add an alternative that they can use"
	c.editOwners(func(owner *model.Value, declared map[string]*model.Value) *model.Value {
		list := meaning.SecurityOf(owner, declared).Meant()
		usable := func(r meaning.Requirement) bool { return !needsDeviceCode(r) }
		if len(list.Alternatives) > 0 && !slices.ContainsFunc(list.Alternatives, usable) {
			c.note(Warning, list.Value, warning)
		}
		return owner
	})
}

// flowsFor03 returns a scheme's flows without the parts that 0.3 lacks.
func (c *conversion) flowsFor03(flows *model.Value) *model.Value {
	if device := flows.Get("deviceCode"); device != nil {
		c.lose(device, "0.3 has no device-code flow")
		flows = flows.Without("deviceCode")
	}
	code := flows.Get("authorizationCode")
	pkce := code.Get("pkceRequired")
	switch {
	case pkce == nil:
		return flows
	case pkce.Text == "false":
		c.note(Mended, pkce, "removed: false was the default")
	default:
		c.lose(pkce, "0.3 has no pkceRequired, so clients learn of it only from the authorization server")
	}
	return flows.With("authorizationCode", code.Without("pkceRequired"))
}
