package sdk

import (
	"slices"
	"strconv"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/internal/meaning"
	"github.com/a2a-cardscope/cardscope/model/phrase"
)

// recordFromList reads a list as the fields of a record in order, as serde does. It reports whether the length fits.
func (r *run) recordFromList(list *node, record *shape) bool {
	items := list.children()
	for _, f := range record.fields {
		switch {
		case !r.knows(f):
		case len(items) > 0:
			if items[0].set() || f.required {
				r.item(&items[0], f.shape, record)
			}
			items = items[1:]
		case f.required:
			return false
		}
	}
	return len(items) == 0
}

const rustNeedsEmptyList = `needs a "list" of scopes, even an empty one`

// rustRequirement takes a plain requirement, and otherwise one whose "schemes" hold lists, bare or under "list".
func rustRequirement(r *run, item *node) {
	lacksScopes := func(need model.Member) bool { return !meaning.IsStringList(need.Value) }
	if item.Kind == model.Object && !slices.ContainsFunc(item.Members, lacksScopes) {
		return
	}
	refuse := func(at *node, template, part, why string) {
		r.refuse(at, fill(template, part, r.serdeAfter(item.parent)), why)
	}
	schemes := item.get("schemes")
	switch {
	case item.Kind != model.Object:
		refuse(item, rustRequirementShape, "must be an object",
			"cannot read a requirement that is "+item.Kind.String())
	case schemes == nil:
		refuse(item, rustRequirementInvalid, "requirement shape",
			"needs a list of scopes for each scheme of a requirement")
	case schemes.Kind != model.Object:
		refuse(schemes, rustRequirementShape, "schemes must be an object", `needs an object for "schemes"`)
	default:
		for need := range schemes.each {
			switch {
			case meaning.IsStringList(need.Value), meaning.IsStringList(need.Get("list")):
			case need.Kind == model.Object && need.Empty():
				refuse(need, rustWrappedScopes, need.key, rustNeedsEmptyList)
			case need.Kind == model.Object:
				refuse(need, rustWrappedScopes, need.key, `needs a "list" of scopes`)
			case need.Kind == model.Array:
				refuse(need, rustRequirementInvalid, "scopes for "+need.key, "needs a string for each scope")
			default:
				refuse(need, rustScopesNoList, need.key, "needs a list of scopes")
			}
		}
	}
}

// serdeWords words the first fault as serde_json does, with the place at which its reader stands.
func serdeWords(r *run, faults []fault) string {
	f := faults[0]
	at := r.serdeAt(firstTokenEnd(f.at))
	switch {
	case f.kind == missingKey:
		at = r.serdeAt(f.at.Origin.End)
	case f.kind == duplicateKey:
		at = r.serdeAt(f.at.Origin.KeyStart + int32(len(f.at.key)+len(`""`)))
	case f.at.Kind >= model.Array:
		at = r.serdeAt(f.at.Origin.Start)
	}
	lineage := f.at.lineage()
	if len(lineage) > 1 && lineage[0].key == "securitySchemes" {
		at = r.serdeAfter(lineage[1]) // a scheme is read whole before it is examined
	}
	switch f.kind {
	case missingKey:
		return fill(rustMissing, f.key, at)
	case duplicateKey:
		return fill(rustDuplicate, f.at.key, at)
	case noWrapper:
		return fill(rustNoWrapper, at)
	case noFlow:
		return fill(rustNoFlow, at)
	}
	return fill(rustInvalidType, serdeFound(f.at), serdeExpected(f.want), at)
}

// serdeAt returns " at line L column C" for an offset, or "" if the card is not text.
func (r *run) serdeAt(offset int32) string {
	line, column, ok := r.position(offset)
	if !ok {
		return ""
	}
	return " at line " + strconv.Itoa(line) + " column " + strconv.Itoa(column)
}

// serdeAfter returns the place that serde gives an error which arises once a member has been read. It has by then
// looked for the end of the enclosing object, so it stands on that brace or before a comma.
func (r *run) serdeAfter(member *node) string {
	if member.index == len(member.parent.Members)-1 {
		return r.serdeAt(member.parent.Origin.End)
	}
	return r.serdeAt(member.Origin.End)
}

// serdeFound returns serde's words for the value that it found.
func serdeFound(n *node) string {
	switch n.Kind {
	case model.Bool:
		return "boolean `" + n.Text + "`"
	case model.String:
		return "string " + strconv.Quote(phrase.Shorten(n.Text, maxQuoted))
	case model.Number:
		if strings.ContainsAny(n.Text, ".eE") {
			return "floating point `" + strings.TrimSuffix(n.Text, ".0") + "`"
		}
		return "integer `" + n.Text + "`"
	case model.Array:
		return "sequence"
	case model.Object:
		return "map"
	}
	return "null"
}

// serdeExpected returns serde's words for the type that it expected.
func serdeExpected(s *shape) string {
	switch {
	case s == interfaceShape:
		return "struct AgentInterfaceSerde"
	case s.kind == aRecord && s != flowsShape:
		return "struct " + dotnetClass(s)
	case s.kind == aText:
		return "a string"
	case s.kind == aFlag:
		return "a boolean"
	case s.kind == aList:
		return "a sequence"
	}
	return "a map"
}

// rustRank keeps major version 1, and any version whose major part is no number.
func rustRank(version string) int {
	major, _, _ := strings.Cut(version, ".")
	if number, ok := wholeNumber(major); ok && number != 1 {
		return 0
	}
	return 1
}
