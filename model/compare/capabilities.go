package compare

import (
	"github.com/a2a-cardscope/cardscope/model"
)

// capabilities rates a capability that is turned off as breaking, since a client may rely on it.
func (c *comparison) capabilities(before, after *model.Value) {
	rules := map[string]rule{"extensions": c.extensions}
	for _, name := range []string{"streaming", "pushNotifications", "extendedAgentCard"} {
		rules[name] = func(a, b *model.Value) {
			if a.True() && !b.True() {
				c.add(Breaking, a, b, "the capability "+name+" was turned off")
			} else if b.True() && !a.True() {
				c.add(Compatible, a, b, "the capability "+name+" was turned on")
			}
		}
	}
	c.members("capabilities: ", before, after, rules)
}

// extensions matches the extensions of two cards by their URI.
func (c *comparison) extensions(before, after *model.Value) {
	pairs(keyed(before, "uri"), keyed(after, "uri"), func(uri string, a, b *model.Value) {
		subject := "the extension " + quote(uri)
		switch {
		case b.Get("required").True() && !a.Get("required").True():
			c.add(Breaking, a, b, subject+" is newly required")
		case a == nil:
			c.add(Compatible, nil, b, subject+" was added")
		case b == nil:
			c.add(Risky, a, nil, subject+" was removed")
		default:
			c.members(subject+": ", a, b, map[string]rule{
				"params": c.whole(Risky, subject+": params"),
				// An extension that became required is reported above.
				"required": func(x, y *model.Value) {
					if x.True() && !y.True() {
						c.add(Compatible, x, y, subject+" is no longer required")
					}
				},
			})
		}
	})
}
