package fields

import (
	"slices"
	"strconv"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/ui/internal/text"
)

const (
	mostBytes = 400 // of one value on a row: more than the widest side can show
	mostItems = 24
)

// value says what a side holds on a row. The aside is shown only where there is room for it.
func (t painter) value(r *row, i int) (value text.Line, aside string) {
	s := r.sides[i]
	switch {
	case t.veiled[i]:
		return text.Muted("░░░"), ""
	case s.node != nil && s.node.Problem != nil:
		return faultyValue(s.node)
	case s.node != nil:
		return soundValue(s.node, t.isOpen(r))
	case s.ignored != nil && s.field == nil:
		return text.Warn("ignored"), ""
	case s.ignored != nil:
		return text.Warn("not set"), "ignores " + phrase.Quote(s.ignored.Key)
	case s.field != nil:
		return text.Muted("not set"), ""
	}
	other, parent := r.sides[1-i].node, r.parent.sides[i].node
	if r.id.number != 0 || t.byNumber() || other == nil || parent == nil || parent.Form != model.Record || other.Parent.Form != model.Record {
		return nil, ""
	}
	return text.Muted("(read above)"), "" // a key that this side's dialect puts on another row
}

func faultyValue(n *model.Node) (value text.Line, aside string) {
	switch p := n.Problem; {
	case p.Kind == model.Missing:
		return text.Bad(either(n.Form == model.Absent, "✗ missing", "✗ null")), "required"
	case p.Kind == model.Fails && n.Value == nil:
		return failsAt(p)
	case p.Kind == model.Fails:
		return text.Bad("✗ " + summary(n)), "rejected"
	case p.Kind == model.Misread:
		return text.Bad("≠ " + summary(n)), either(n.Unreached, "would be misread", "misread")
	case p.Cause == model.Repeated:
		return text.Warn("overwritten"), summary(n)
	case n.Value == nil:
		return text.Warn(either(n.Unreached, "would be dropped", "dropped")), ""
	}
	return text.Warn("ignored"), summary(n)
}

// soundValue is for a node with no problem of its own. Folded, it speaks for those below it.
func soundValue(n *model.Node, open bool) (value text.Line, aside string) {
	if n.JSONOnly {
		aside = "JSON only"
	}
	switch {
	case open && len(n.Children) > 0:
		return nil, aside
	case n.Worst == model.Fails && n.Value == nil:
		return failsAt(worstUnder(n))
	case n.Worst == model.Misread:
		return text.Bad("≠ " + summary(n)), ""
	case n.Unreached:
		return text.Muted("(" + summary(n) + ")"), ""
	case n.Worst == 0:
		return text.Plain(summary(n)), aside
	case hollow(n):
		return text.Bad("✗ read as empty"), strings.TrimPrefix(summary(n), "{}")
	case n.Worst == model.Dropped:
		return text.Join(text.Warn("! "), text.Plain(summary(n))), ""
	}
	return text.Join(text.Bad("✗ "), text.Plain(summary(n))), ""
}

func failsAt(p *model.Problem) (value text.Line, aside string) {
	return text.Bad(either(p.Node.Unreached, "✗ would fail", "✗ fails")), "at byte " + strconv.Itoa(p.Offset)
}

// either is the first text if the condition holds, and else the second.
func either(condition bool, ifSo, ifNot string) string {
	if condition {
		return ifSo
	}
	return ifNot
}

// hollow reports whether nothing at all is read inside a message, or inside any of a collection's.
func hollow(n *model.Node) bool {
	children := n.Children[:min(len(n.Children), mostItems)]
	if n.Form == model.Record {
		return !slices.ContainsFunc(children, (*model.Node).Read)
	}
	return !slices.ContainsFunc(children, func(item *model.Node) bool { return item.Form != model.Record || !hollow(item) })
}

// summary tells a node's content in one line.
func summary(n *model.Node) string {
	role := ""
	if n.Field != nil && n.Field.Message != nil {
		role = n.Field.Message.Role
	}
	switch {
	case n.Form == model.Scalar && n.Kind == model.String:
		return `"` + phrase.Shorten(n.Text, mostBytes) + `"`
	case n.Form == model.Scalar:
		return phrase.Shorten(n.Text, mostBytes)
	case len(n.Children) == 0:
		return either(n.Form == model.List, "[]", "{}")
	case n.Form == model.List && role == "AgentSkill":
		return phrase.Count(len(n.Children), "skill")
	case n.Form == model.List && role == "AgentCardSignature":
		return phrase.Count(len(n.Children), "signature")
	case n.Form == model.List && role == "SecurityRequirement":
		return joinChildren(n, " OR ", summary)
	case n.Form == model.List:
		return "[" + joinChildren(n, ", ", summary) + "]"
	case n.Form == model.Table:
		return joinChildren(n, ", ", func(child *model.Node) string { return phrase.Shorten(child.Key, mostBytes) })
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
	return joinChildren(schemes, " AND ", func(scheme *model.Node) string { return phrase.Shorten(scheme.Key, mostBytes) })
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
