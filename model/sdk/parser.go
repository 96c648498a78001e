package sdk

import (
	"slices"
	"strconv"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/internal/meaning"
	"github.com/a2a-cardscope/cardscope/model/phrase"
)

// A parser is the settings of a client's resolver. The zero value of each is the more tolerant one, except that
// types are checked. Only reads, schemes, and security or securityRequirements must be set.
type parser struct {
	// instead returns another parser if the client reads this card in another way, and otherwise nil.
	instead func(root *node) *parser
	// rewrites finds the faults in what the client does to the card before it parses it.
	rewrites func(*run)

	reads          fieldSet // the fields that it knows
	keys           spelling // the spelling that it tolerates beside the exact one
	markFails      string   // what it says of a byte order mark; "" if it skips one
	readsUTF16     bool
	duplicatesFail bool // it refuses a field that appears twice
	lastKeyOnly    bool // it starts from a dictionary, so it never sees the earlier values of a repeated key

	requires     bool     // the fields that the specification requires
	alsoRequires []string // members of the card
	excuses      []string // required fields that it does without

	nullRequiredFails  bool // it refuses null for a required field
	nullItemsFail      bool // it refuses null in a list or a table
	nullIsEmpty        bool // null for a scheme is an object without members
	nullValueTypesFail bool // booleans and bindings
	fillsDefaults      bool // a missing string becomes "", so that later code applies no default of its own

	unchecked      bool                     // a value of the wrong type passes
	coerces        func(*node, *shape) bool // whether a value of the wrong type passes
	listsAsRecords bool                     // a list stands for a record's fields in order

	schemes schemeDialect // how it reads one security scheme
	oneofs  oneofRule     // for the wrappers of a scheme, and for OAuth flows
	// keptFlows lists the OAuth flows that it hands over, if it drops the others and accepts a scheme without any.
	keptFlows []string

	// These are the forms in which it reads each key, or nil for a key that it ignores.
	security, securityRequirements *form
	// keyBlocksFallback is set if it ignores "security" even beside an empty "securityRequirements".
	keyBlocksFallback bool

	order func(a, b fault) int       // which fault it meets first; nil for the order of the text
	words func(*run, []fault) string // its error for the first of these faults

	// mended holds the cause of each oddity that the client's newer release no longer has, and how that is known.
	mended map[string]Knowledge
}

// A fault is one reason for which a parser refuses a card.
type fault struct {
	kind  faultKind
	at    *node  // the value; for a missing key, the object that lacks it
	key   string // the missing key
	want  *shape // what it expects at the node
	owner *shape // the nearest record around the node, or the one that lacks the key
	count int    // of the alternatives that are set

	// An oddity can give its own words.
	error, why string
}

type faultKind uint8

const (
	wrongType faultKind = iota // null included
	missingKey
	duplicateKey
	noSchemeType
	unknownSchemeType
	noWrapper
	severalWrappers
	noFlow
	severalFlows
	oddity
)

// parse walks the card as the client's resolver does, but goes on after a fault.
func (r *run) parse() {
	r.checkEncoding()
	if r.parser.rewrites != nil {
		r.parser.rewrites(r)
	}
	if r.parser.checksOnlySchemes() {
		r.readSchemes(r.root.get("securitySchemes"))
	} else {
		r.record(r.root, cardShape)
	}
	if r.parser.order != nil {
		slices.SortStableFunc(r.faults, r.parser.order)
	}
	for i, f := range r.faults {
		harm := f.harm()
		if harm.Error == "" && r.parser.words != nil {
			harm.Error = r.parser.words(r, r.faults[i:])
		}
		if harm.Why == "" {
			harm.Why = r.explain(f)
		}
		r.harms = append(r.harms, harm)
	}
}

// checksOnlySchemes reports whether the parser lets everything outside the security schemes pass.
func (p *parser) checksOnlySchemes() bool {
	return p.unchecked && !p.nullItemsFail && !p.requires && len(p.alsoRequires) == 0
}

// checkEncoding records a harm if the client cannot read the card's byte order mark or its UTF-16.
func (r *run) checkEncoding() {
	switch mark := r.card.ByteOrderMark(); {
	case mark == model.MarkUTF8 && r.parser.markFails != "":
		r.harms = append(r.harms, Harm{
			Outcome: Rejects,
			Stage:   Parse,
			Error:   r.parser.markFails,
			Why:     "cannot read JSON that starts with a byte order mark",
		})
	case mark.Encoding() == "UTF-16" && !r.parser.readsUTF16:
		r.harms = append(r.harms, Harm{Outcome: Rejects, Stage: Parse, Why: "cannot read JSON in UTF-16"})
	}
}

// fail records a reason for which the parser refuses the card.
func (r *run) fail(f fault) {
	if !r.setAside(f) && len(r.faults) < maxHarms {
		r.faults = append(r.faults, f)
	}
}

// refuse records a fault that only one SDK has.
func (r *run) refuse(at *node, printed, why string) {
	r.fail(fault{kind: oddity, at: at, error: printed, why: why})
}

// find returns the member that the client takes for a key.
func (r *run) find(n *node, key string) *node { return n.find(key, r.parser.keys) }

// value checks a value that is not null.
func (r *run) value(n *node, want, owner *shape) {
	switch {
	case want.kind == anything, len(r.faults) == maxHarms:
	case want.kind == aRequirements:
		r.checkRequirements(n, owner)
	case want.orList != nil && n.Kind == model.Array:
		r.value(n, want.orList, owner)
	case want.item == anyScheme && n.Kind == model.Array && r.parser.unchecked:
		r.readSchemes(n) // JavaScript takes a list for an object
	case n.Kind != want.jsonKind():
		r.mistyped(n, want, owner)
	case want.item == text && meaning.IsStringList(n.Value): // Its items need no nodes.
	case want.kind == aRecord:
		r.record(n, want)
	case want.item == anyScheme:
		r.readSchemes(n)
	case want.item != nil:
		for item := range n.each {
			if !r.skips(item) {
				r.item(item, want.item, owner)
			}
		}
	}
}

// item checks an item of a list, or a value of a table.
func (r *run) item(n *node, want, owner *shape) {
	switch {
	case n.Kind != model.Null:
		r.value(n, want, owner)
	case !r.parser.nullItemsFail, want.kind == anything:
	case !r.parser.unchecked || want.kind == aRecord && want != stringListShape:
		r.fail(fault{kind: wrongType, at: n, want: want, owner: owner})
	}
}

// mistyped records a value of the wrong JSON type, unless the parser lets it pass.
func (r *run) mistyped(n *node, want, owner *shape) {
	switch {
	case r.parser.unchecked, r.parser.coerces != nil && r.parser.coerces(n, want):
	case r.parser.listsAsRecords && n.Kind == model.Array && want.kind == aRecord && r.recordFromList(n, want):
	default:
		r.fail(fault{kind: wrongType, at: n, want: want, owner: owner})
	}
}

// record checks each member of an object that the parser knows, and then looks for required fields that are missing.
func (r *run) record(n *node, record *shape) {
	n.matchTo(record)
	var seen uint32 // one bit for each field of the record
	for member := range n.each {
		f := member.field
		tolerated := member.spelling == exact || member.spelling == r.parser.keys
		if f == nil || !tolerated || !r.knows(f) {
			continue
		}
		bit := uint32(1) << f.index
		if seen&bit != 0 && r.parser.duplicatesFail {
			r.fail(fault{kind: duplicateKey, at: member, owner: record})
		}
		seen |= bit
		if r.skips(member) {
			continue
		}
		if member.Kind != model.Null {
			r.value(member, f.shape, record)
		} else if r.refusesNull(f, record) {
			r.fail(fault{kind: wrongType, at: member, want: f.shape, owner: record})
		}
	}
	for _, f := range record.fields {
		if seen&(1<<f.index) == 0 && r.needs(f, record) {
			r.fail(fault{kind: missingKey, at: n, key: f.key, want: f.shape, owner: record})
		}
	}
}

// skips reports whether the client never sees a member, because a later one has the same key.
func (r *run) skips(member *node) bool { return r.parser.lastKeyOnly && member.replaced }

// knows reports whether the parser reads a field at all.
func (r *run) knows(f *field) bool {
	if f.shape == requirements {
		return r.formOf(f.key) != nil
	}
	return f.only == 0 || f.only&r.parser.reads != 0
}

// needs reports whether the parser refuses a record that lacks a field.
func (r *run) needs(f *field, record *shape) bool {
	if record == cardShape && slices.Contains(r.parser.alsoRequires, f.key) {
		return true
	}
	return f.required && r.parser.requires && r.knows(f) && !slices.Contains(r.parser.excuses, f.key)
}

// refusesNull reports whether the parser refuses null for a field.
func (r *run) refusesNull(f *field, record *shape) bool {
	return r.parser.nullRequiredFails && r.needs(f, record) ||
		r.parser.nullValueTypesFail && (f.shape == flag || f.shape == bindingName)
}

// harm returns the fault as a harm, with only the words that an oddity gives.
func (f fault) harm() Harm {
	return Harm{Outcome: Rejects, Stage: Parse, Path: f.path(), Error: f.error, Why: f.why}
}

// path returns the JSON Pointer of the faulty value, or of the place where the missing key belongs.
func (f fault) path() string {
	if f.key != "" {
		return f.at.pathOf(nil, f.key)
	}
	return f.at.path()
}

// explain returns the cause of a fault, as a clause about the client.
func (r *run) explain(f fault) string {
	switch f.kind {
	case missingKey:
		if near := f.at.findSpelledAnyhow(f.key); near != nil {
			return `requires "` + f.key + `", and does not read ` + phrase.Quote(near.key)
		}
		return `requires "` + f.key + `"`
	case duplicateKey:
		return "refuses a second " + phrase.Quote(f.at.key)
	case noSchemeType:
		return `needs a "type" in every security scheme`
	case unknownSchemeType:
		return "knows no security scheme of the type " + phrase.Quote(f.at.scalar())
	case noWrapper:
		return `needs a wrapper such as "httpAuthSecurityScheme" in every security scheme`
	case severalWrappers:
		return "takes only one wrapper in a security scheme, and finds " + strconv.Itoa(f.count)
	case noFlow:
		return "needs an OAuth flow that it knows"
	case severalFlows:
		return "takes only one OAuth flow in a scheme, and finds " + strconv.Itoa(f.count)
	}
	place := "for " + phrase.Quote(f.at.key)
	if f.at.isItem() {
		place = "in " + phrase.Quote(f.at.parent.name())
	}
	return "needs " + f.want.jsonKind().String() + " " + place + ", and finds " + f.at.Kind.String()
}
