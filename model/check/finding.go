package check

import (
	"cmp"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

// A Finding is something wrong or risky, with a place, a consequence and a fix.
//
// Most rules set only at, Message and Fix, and say nothing of clients. [Card] fills in the rest.
type Finding struct {
	Rule     string
	Severity Severity // a rule sets it only to depart from its usual one
	Path     string   // a JSON Pointer; a rule sets it only for a field that is missing
	Position model.Position
	End      model.Position // just after the value at fault; zero if there is none

	// Message is a clause in lower case. In a report it ends in what the fault does to the current clients.
	Message string
	Fault   string   // the message without that ending
	Clients []string // the names of the clients that the fault stops, or makes lose something
	Said    string   // what a server answered: its status, its challenge and the start of its body

	Fix      string    // what the user should do
	JSON     string    // the corrected JSON member, if there is one
	Repair   *Repair   // the edits that clear the fault, if they are known
	Question *Question // asks for a value that only a person knows
	Step     string    // the conversion step that is the fix, if one is
	// Target is the layout to convert to for that step. It is "" for a repair in the card's own.
	Target model.Layout

	// Idle is set for a note that asks for no change.
	Idle bool
	// Elsewhere says that the path is in a card that the server gives only to other clients.
	Elsewhere bool

	// Interface is where a probe found the fault, and Answered is an address that worked in its place.
	Interface *model.Interface
	Answered  string

	at      *model.Value // the value that is wrong; nil for a fault of the deployment as a whole
	briefly string       // replaces the message beside a verdict, where the message would be too long
	aside   string       // follows the fault in the message
	manual  bool         // no conversion step mends this fault, although the rule names one
	about   string       // the client or generation that it concerns, where several findings have one place

	// explains lists the values that are wrong because of this fault. Later rules need not report them again.
	explains []*model.Value
	// noticedAt lists further paths at which clients notice this fault, such as that of a key that they miss.
	noticedAt []string
	// inEncoding is set for a fault in the bytes around the JSON, which accounts for no value in it.
	inEncoding bool
	// unserved lists the generations that have no endpoint because of this fault.
	unserved []schema.Generation

	// The findings of one rule that share a group become one.
	group        string
	item         string                      // what this finding adds to the group's list
	groupMessage func(items []string) string // makes the group's message from that list
	absorbed     []*Finding                  // the later findings of the group

	victims []victim
}

func (f *Finding) rule() *Rule { return Lookup(f.Rule) }

// explaining returns the finding marked as the explanation of its own value, so that later rules skip that value.
func (f Finding) explaining() Finding {
	f.explains = append(f.explains, f.at)
	return f
}

// fillIn gives a finding the defaults of its rule, and the path of its value.
func (f *Finding) fillIn(rule *Rule) {
	f.Rule = rule.Name
	f.Severity = cmp.Or(f.Severity, rule.Severity)
	f.Idle = f.Idle || rule.idle
	f.Step = cmp.Or(f.Step, rule.Step)
	if f.manual {
		f.Step = ""
		f.Target = ""
	}
	if f.Path == "" {
		f.Path = f.at.Path()
	}
}

// paths lists every place at or under which a client's trouble is this fault's doing.
func (f *Finding) paths() []string {
	paths := append([]string{f.Path}, f.noticedAt...)
	for _, v := range f.explains {
		if v != nil && v != f.at {
			paths = append(paths, v.Path())
		}
	}
	return paths
}

// placeIn gives a finding its position in a card, and keeps only the remedies that this card can take.
// The doubt is what makes every repair of the card unsafe, or "".
func (f *Finding) placeIn(card *model.Card, doubt string) {
	if f.at != nil {
		f.Position = card.Position(int(f.at.Origin.KeyStart))
		f.End = card.Position(int(f.at.Origin.End))
	}
	if card.Wire != nil { // Protobuf has no text to edit.
		f.Repair = nil
		f.Question = nil
	}
	f.Repair = f.Repair.doubting(doubt)
	if f.Question != nil {
		f.Question.doubt = doubt
	}
}

// word completes the texts of a finding once its victims are known. They leave the package with secrets masked,
// since a program that uses the library may print them as they are.
func (f *Finding) word(probed bool) {
	mask := model.AllSecrets.Mask
	f.Fault = mask(f.Message)
	f.Message = f.Fault + f.aside
	f.Fix = mask(f.Fix)
	f.Said = mask(f.Said)
	f.briefly = mask(f.briefly)
	f.JSON = mask(f.JSON)
	// The message of a client's limit names its first victim already.
	namesVictim := len(f.victims) == 1 && f.Rule == ruleClientLimit
	if effects := f.effects(probed); effects != "" && !namesVictim && !f.rule().namesNobody {
		f.Message += ": " + effects
	}
	f.Clients = nil
	for _, v := range f.victims {
		f.Clients = append(f.Clients, v.client.Name)
	}
	f.Idle = f.Idle && f.Severity == Note && f.Clients == nil
}
