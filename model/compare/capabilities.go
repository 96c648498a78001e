package compare

import (
	"github.com/a2a-cardscope/cardscope/model"
)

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
				"required": func(x, y *model.Value) {
					if x.True() && !y.True() {
						c.add(Compatible, x, y, subject+" is no longer required")
					}
				},
			})
		}
	})
}
