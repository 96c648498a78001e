package fields

import (
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/ui/internal/text"
)

const (
	mostBytes = 400 // of one value on a row: more than the widest side can show
	mostItems = 24
)

// value says what a side holds on a row.
func (t *tree) value(r *row, i int) text.Line {
	s := r.sides[i]
	switch {
	case t.veiled[i]:
		return text.Muted("?")
	case s.node != nil:
		return nodeValue(s.node, r.open)
	case s.ignored != nil && s.field == nil:
		return text.Warn("ignored")
	case s.ignored != nil:
		return text.Join(text.Warn("not set"), text.Muted(" · ignores "+model.Quote(s.ignored.Key)))
	case s.field != nil:
		return text.Muted("not set")
	}
	other, parent := r.sides[1-i].node, r.parent.sides[i].node
	if r.id.number != 0 || t.byNumber() || other == nil || parent == nil || parent.Form != model.Record || other.Parent.Form != model.Record {
		return nil
	}
	return text.Muted("(read above)") // a key that only this side's dialect knows
}

func nodeValue(n *model.Node, open bool) text.Line {
	held := summary(n)
	switch p := n.Problem; {
	case p == nil:
	case p.Kind == model.Missing && n.Form != model.Absent:
		return text.Bad("✗ null, but required")
	case p.Kind == model.Missing:
		return text.Join(text.Bad("✗ missing"), text.Muted(" · required"))
	case p.Kind == model.Fails && n.Value == nil:
		return text.Bad("✗ " + failsAt(p))
	case p.Kind == model.Fails:
		return text.Join(text.Bad("✗ "+held), text.Muted(" rejected"))
	case p.Kind == model.Misread:
		return text.Join(text.Bad("≠ "+held), text.Muted(unless(n.Unreached, " misread", " would be misread")))
	case p.Cause == model.Repeated:
		return text.Join(text.Warn("overwritten "), text.Muted(held))
	case n.Value == nil:
		return text.Warn(unless(n.Unreached, "dropped", "would be dropped"))
	default:
		return text.Join(text.Warn("ignored "), text.Muted(held))
	}
	switch {
	case n.Worst == model.Fails && n.Value == nil && !open:
		return text.Bad("✗ " + failsAt(worstUnder(n)))
	case n.Worst == model.Misread && !open:
		return text.Bad("≠ " + held)
	case n.Unreached:
		return text.Muted("(" + held + ")")
	case n.JSONOnly:
		return text.Join(text.Plain(held), text.Muted(" JSON only"))
	case n.Form == model.Scalar:
		return text.Plain(held)
	case open:
		return nil
	case n.Worst == 0:
		return text.Plain(held)
	case hollow(n):
		return text.Join(text.Bad("✗ read as empty"), text.Muted(" · "+held))
	case n.Worst == model.Dropped:
		return text.Join(text.Warn("! "), text.Plain(held))
	}
	return text.Join(text.Bad("✗ "), text.Plain(held))
}

func unless(condition bool, usual, otherwise string) string {
	if condition {
		return otherwise
	}
	return usual
}

// hollow reports whether nothing at all is read inside any of a collection's messages.
func hollow(n *model.Node) bool {
	for _, item := range n.Children[:min(len(n.Children), mostItems)] {
		if item.Form != model.Record {
			return false
		}
		for _, child := range item.Children[:min(len(item.Children), mostItems)] {
			if child.Read() {
				return false
			}
		}
	}
	return n.Form != model.Record
}

// summary tells a node's content in one line.
func summary(n *model.Node) string {
	role := ""
	if n.Field != nil && n.Field.Message != nil {
		role = n.Field.Message.Role
	}
	switch {
	case n.Form == model.Scalar && n.Kind == model.String:
		return `"` + model.Shorten(n.Text, mostBytes) + `"`
	case n.Form == model.Scalar:
		return model.Shorten(n.Text, mostBytes)
	case len(n.Children) == 0:
		return unless(n.Form == model.List, "{}", "[]")
	case n.Form == model.List && role == "AgentSkill":
		return model.Count(len(n.Children), "skill")
	case n.Form == model.List && role == "AgentCardSignature":
		return model.Count(len(n.Children), "signature")
	case n.Form == model.List && role == "SecurityRequirement":
		return joinChildren(n, " OR ", summary)
	case n.Form == model.List:
		return "[" + joinChildren(n, ", ", summary) + "]"
	case n.Form == model.Table:
		return joinChildren(n, ", ", func(child *model.Node) string { return model.Shorten(child.Key, mostBytes) })
	case role == "SecurityRequirement":
		return needs(n.Child("schemes"))
	}
	if held := joinChildren(n, " ", fieldSummary); held != "" {
		return held
	}
	return "{}"
}

func needs(schemes *model.Node) string {
	if schemes == nil || schemes.Problem != nil || len(schemes.Children) == 0 {
		return "nothing"
	}
	return joinChildren(schemes, " AND ", func(scheme *model.Node) string { return model.Shorten(scheme.Key, mostBytes) })
}

// fieldSummary is a field's part in the summary of its message.
func fieldSummary(n *model.Node) string {
	switch {
	case n.Field == nil || n.Form == model.Absent || n.Problem != nil || n.Value.Is(model.Null):
		return ""
	case n.Kind == model.Bool:
		return n.Field.Name + "=" + n.Text
	case n.Field.Oneof && n.Form == model.Record:
		return strings.TrimSuffix(n.Field.Name, "_security_scheme")
	}
	return summary(n)
}

func joinChildren(n *model.Node, separator string, describe func(*model.Node) string) string {
	var out strings.Builder
	for i, child := range n.Children {
		if i == mostItems || out.Len() > mostBytes {
			return out.String() + separator + "…"
		}
		if part := describe(child); part != "" {
			if out.Len() > 0 {
				out.WriteString(separator)
			}
			out.WriteString(part)
		}
	}
	return out.String()
}
