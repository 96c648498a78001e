package fields

import (
	"slices"
	"strconv"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/theme"
)

// content is what a side says about a row, after the name.
type content struct {
	value text.Line
	brief text.Line // stands for the value where that does not fit; it may be nil
	aside string    // follows the value where there is room

	// destination is set if the value is an arrow to another place, so that it can be shortened in the middle.
	destination string
	arrowTone   theme.Tone
}

// content says what a side holds on a row.
func (p *painter) content(r *row, side int) content {
	held := r.sides[side]
	switch {
	case p.veiled[side]:
		return content{value: text.Muted("░░░")}
	case held.field == nil && r.id.number != 0:
		return p.withoutField(r, side)
	case held.node != nil && held.node.Problem != nil:
		return faultyValue(held.node)
	case held.node != nil:
		return soundValue(held.node, p.isOpen(r))
	case held.ignored != nil:
		return content{value: text.Warn("not set"), aside: "ignores " + phrase.Quote(held.ignored.Key)}
	case held.field != nil:
		return content{value: text.Muted("not set")}
	}
	return p.readElsewhere(r, side)
}

// faultyValue describes a node that has a problem of its own.
func faultyValue(n *model.Node) content {
	problem := n.Problem
	switch {
	case problem.Kind == model.Missing:
		return content{value: text.Bad(either(n.Form == model.Absent, "✗ missing", "✗ null")), aside: "required"}
	case problem.Kind == model.Fails && n.Value == nil:
		return failsAt(problem)
	case problem.Kind == model.Fails:
		return content{value: text.Bad("✗ " + summary(n).String()), aside: "rejected"}
	case problem.Kind == model.Misread:
		aside := either(n.Unreached, "would be misread", "misread")
		return content{value: text.Bad("≠ " + summary(n).String()), aside: aside}
	case problem.Cause == model.Repeated:
		return content{value: text.Warn("overwritten"), aside: summary(n).String()}
	case n.Value == nil && n.Unreached:
		return content{value: text.Warn("would be dropped"), brief: text.Warn("(dropped)")}
	case n.Value == nil:
		return content{value: text.Warn("dropped")}
	}
	return content{value: text.Warn("ignored"), aside: summary(n).String()}
}

// soundValue describes a node with no problem of its own. While it is folded, it speaks for the nodes below it.
func soundValue(n *model.Node, open bool) content {
	aside := ""
	if n.JSONOnly {
		aside = "JSON only"
	}
	switch {
	case open && len(n.Children) > 0:
		return content{aside: aside}
	case n.Worst == model.Fails && n.Value == nil:
		return failsAt(worstUnder(n))
	case n.Worst == model.Misread:
		return content{value: text.Bad("≠ " + summary(n).String())}
	case n.Unreached:
		return content{value: text.Muted("(" + summary(n).String() + ")")}
	case n.Worst == 0:
		return content{value: summary(n), brief: briefList(n), aside: aside}
	case readAsEmpty(n):
		if written := summary(n).String(); written != "{}" {
			aside = written
		}
		return content{value: text.Bad("✗ read as empty"), brief: text.Bad("✗ empty"), aside: aside}
	case n.Worst == model.Dropped:
		return content{value: text.Join(text.Warn("! "), summary(n))}
	}
	return content{value: text.Join(text.Bad("✗ "), summary(n))}
}

// failsAt describes bytes on which a parser gives up.
func failsAt(problem *model.Problem) content {
	return content{
		value: text.Bad(either(problem.Node.Unreached, "✗ would fail", "✗ fails")),
		aside: "at byte " + strconv.Itoa(problem.Offset),
	}
}

// either returns the first text if the condition holds, and else the second.
func either(condition bool, ifSo, ifNot string) string {
	if condition {
		return ifSo
	}
	return ifNot
}

// readAsEmpty reports whether nothing at all is read inside a message, or inside any message of a list or a map.
func readAsEmpty(n *model.Node) bool {
	children := n.Children[:min(len(n.Children), mostItems)]
	if n.Form == model.Record {
		return !slices.ContainsFunc(children, (*model.Node).Read)
	}
	holdsSomething := func(item *model.Node) bool { return item.Form != model.Record || !readAsEmpty(item) }
	return !slices.ContainsFunc(children, holdsSomething)
}
