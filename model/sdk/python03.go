package sdk

import (
	"cmp"
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
)

// pydanticCoerces takes the words and numbers that Pydantic reads as booleans.
func pydanticCoerces(n *node, want *shape) bool {
	words := []string{"0", "1", "true", "false", "t", "f", "yes", "no", "y", "n", "on", "off"}
	isFloat := n.Kind == model.Number && (n.Text == "0.0" || n.Text == "1.0")
	return want == flag && (isFloat || slices.Contains(words, strings.ToLower(n.Text)))
}

// pydanticSchemes takes the first kind that a scheme fits. Without "type", anything fits mutual TLS.
func pydanticSchemes(r *run, scheme *node) {
	if !r.isSchemeObject(scheme) {
		return
	}
	label := scheme.get("type")
	meant := kindLabelled(label.scalar())
	if label == nil {
		for i := range schemeKinds {
			meant = &schemeKinds[i]
			if len(r.pydanticTries(scheme, meant)) == 0 {
				break
			}
		}
		if meant.flat == mutualTLSShape && !r.find(scheme, meant.wrapper).set() {
			r.lose(scheme.path(), `takes a security scheme without "type" for mutual TLS`)
		}
	}
	first := len(r.faults)
	if meant == nil {
		r.fail(fault{kind: unknownSchemeType, at: label})
	} else {
		r.schemeBody(scheme, meant.flat)
		r.pydanticLocation(scheme, meant)
	}
	if len(r.faults) > first {
		printed := r.pydanticUnion(scheme)
		for i := first; i < len(r.faults); i++ {
			r.faults[i].error = printed
		}
	}
}

// pydanticLocation refuses an API key whose "in" is not one of the three locations.
func (r *run) pydanticLocation(scheme *node, kind *schemeKind) {
	in := r.find(scheme, "in")
	if kind.flat == flatAPIKeyShape && in.is(model.String) && !isKeyLocation(in.Text) {
		r.refuse(in, "", `takes only "cookie", "header" or "query" for "in"`)
	}
}

func isKeyLocation(in string) bool { return in == "cookie" || in == "header" || in == "query" }

// pydanticTries returns the faults that a scheme has as one kind, and records none.
func (r *run) pydanticTries(scheme *node, kind *schemeKind) []fault {
	trial := run{sharedCard: r.sharedCard, parser: r.parser}
	trial.record(scheme, kind.flat)
	trial.pydanticLocation(scheme, kind)
	if label := scheme.get("type"); label != nil && kindLabelled(label.scalar()) != kind {
		trial.fail(fault{kind: unknownSchemeType, at: label})
	}
	slices.SortStableFunc(trial.faults, pydanticOrder)
	return trial.faults
}

// pydanticUnion words a scheme that fits no kind: Pydantic lists what each kind has against it.
func (r *run) pydanticUnion(scheme *node) string {
	var complaints []string
	place := pydanticPlace(fault{at: scheme})
	for i := range schemeKinds {
		kind := &schemeKinds[i]
		for _, f := range r.pydanticTries(scheme, kind) {
			complaint := pydanticComplaint(f)
			if f.kind == unknownSchemeType {
				complaint = "Input should be '" + kind.label + "'"
			}
			inside := strings.TrimPrefix(pydanticPlace(f), place)
			complaints = append(complaints, place+"."+kind.flat.name+inside+": "+complaint)
		}
	}
	return fill(pydanticInvalid, strings.Join(complaints, "; "))
}

// pydanticOrder follows the models, which declare their fields in alphabetical order.
func pydanticOrder(a, b fault) int {
	left := a.at.lineage()
	right := b.at.lineage()
	for i := 0; ; i++ {
		leftKey := stepKey(left, i, a.key)
		rightKey := stepKey(right, i, b.key)
		switch {
		case i >= len(left) || i >= len(right):
			return cmp.Compare(leftKey, rightKey)
		case left[i] == right[i]:
		case left[i].field == nil:
			return cmp.Compare(left[i].index, right[i].index)
		default:
			return cmp.Compare(leftKey, rightKey)
		}
	}
}

// stepKey returns the key at one step of a path. Past the end of the path, that is the key which is missing there.
func stepKey(lineage []*node, step int, missing string) string {
	if step < len(lineage) {
		return lineage[step].key
	}
	return missing
}

// pydanticWords lists this fault and the next few, in short. The real error is a JSON list of all of them.
func pydanticWords(_ *run, faults []fault) string {
	const mostListed = 12
	var complaints []string
	for _, f := range faults[:min(len(faults), mostListed)] {
		if f.error != "" {
			complaints = append(complaints, strings.TrimPrefix(f.error, fill(pydanticInvalid, "")))
			break
		}
		complaints = append(complaints, pydanticPlace(f)+": "+pydanticComplaint(f))
	}
	return fill(pydanticInvalid, strings.Join(complaints, "; "))
}

// pydanticPlace returns the path of a fault, with dots between its steps.
func pydanticPlace(f fault) string {
	var steps []string
	for _, n := range f.at.lineage() {
		steps = append(steps, n.name())
	}
	if f.key != "" {
		steps = append(steps, f.key)
	}
	return strings.Join(steps, ".")
}

// pydanticComplaint returns Pydantic's words for a fault.
func pydanticComplaint(f fault) string {
	switch {
	case f.kind == missingKey:
		return "Field required"
	case f.want == nil:
		return "Input should be 'cookie', 'header' or 'query'"
	case f.want.kind == aRecord:
		return "Input should be a valid dictionary or instance of " + f.want.name
	case f.want.kind == aText:
		return "Input should be a valid string"
	case f.want.kind == aList:
		return "Input should be a valid list"
	case f.want.kind == aFlag && (f.at.Kind == model.String || f.at.Kind == model.Number):
		return "Input should be a valid boolean, unable to interpret input"
	case f.want.kind == aFlag:
		return "Input should be a valid boolean"
	}
	return "Input should be a valid dictionary"
}
