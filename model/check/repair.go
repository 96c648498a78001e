package check

import (
	"cmp"
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/convert"
	"github.com/a2a-cardscope/cardscope/model/internal/edit"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

// A Repair is the change to a card that clears a finding. Package fix applies it, and checks that it does no harm.
type Repair struct {
	Edits []model.Edit // their values are the card's own, so they can hold secrets
	// Doubt says why the repair is not safe, as a clause. It is "" if the repair has one possible meaning.
	Doubt string
	// Reencodes says that the text is to be saved as UTF-8 without a byte order mark.
	Reencodes bool
}

// certain returns the repair of a fault that has one right answer.
func certain(edits ...model.Edit) *Repair { return likely("", edits...) }

// likely returns a repair with a doubt, which may be "". Without edits there is no repair.
func likely(doubt string, edits ...model.Edit) *Repair {
	if len(edits) == 0 {
		return nil
	}
	return &Repair{Edits: edits, Doubt: doubt}
}

func replaceText(v *model.Value, text string) model.Edit {
	return edit.Replace(v, model.NewString(text))
}

// joined returns the repair of two faults that are one finding. That has a repair only if both do.
// It may reuse the first one's list.
func (r *Repair) joined(other *Repair) *Repair {
	if r == nil || other == nil {
		return nil
	}
	return &Repair{Edits: append(r.Edits, other.Edits...), Doubt: cmp.Or(r.Doubt, other.Doubt)}
}

// doubtAboutEditing says why no edit of a card is safe, or returns "".
func doubtAboutEditing(card *model.Card) string {
	if !card.Doc.Get("signatures").Empty() {
		return "the card is signed, and any edit voids its signatures"
	}
	return card.DoubtAboutWriting()
}

// doubting returns the repair with another doubt before its own. Either doubt may be "", and the repair may be nil.
func (r *Repair) doubting(doubt string) *Repair {
	if r == nil || doubt == "" {
		return r
	}
	doubted := *r
	doubted.Doubt = doubt
	if r.Doubt != "" {
		doubted.Doubt += "; also, " + r.Doubt
	}
	return &doubted
}

// renaming returns the repair that gives a member its proper key. proper is the value that the object already has
// under that key, or nil.
func renaming(v *model.Value, key string, proper *model.Value) *Repair {
	switch {
	case proper == nil:
		return certain(edit.Rename(v, key))
	case !proper.Set():
		return certain(edit.Delete(proper), edit.Rename(v, key))
	}
	return dropping(v, proper)
}

// dropping returns the repair that removes the loser of two members that say the same thing.
// If they differ and concern authentication, only a person can choose.
func dropping(loser, winner *model.Value) *Repair {
	switch {
	case !loser.Set() || loser.Equal(winner):
		return certain(edit.Delete(loser))
	case isAboutAuthentication(winner.Path()) || strings.Contains(strings.ToLower(loser.JSON()), `"security`):
		return nil
	}
	return likely("the two values differ, and only the one that most clients read is kept", edit.Delete(loser))
}

// tidying names the steps that change only spelling. The other steps expect them to have run.
var tidying = []string{"undo-serializer", "drop-duplicate-keys", "camel-case", "remove-nulls", "mend-types"}

// ownLayout returns the layout that the card's audience reads.
func (c *inspection) ownLayout() model.Layout {
	switch {
	case len(c.audience) > 1:
		return model.LayoutDual
	case c.addresses(schema.Gen10):
		return model.Layout10
	}
	return model.Layout03
}

// stepAlone returns the repair that one conversion step makes, in the card's own layout.
func (c *inspection) stepAlone(name, doubt string) *Repair {
	plan, err := convert.Repair(c.card, c.ownLayout(), name)
	if err != nil {
		return nil
	}
	// Several faults may share this repair, so joined must not be able to append to its list in place.
	edits := slices.Clip(edit.Between(c.doc, plan.Doc))
	return likely(doubt, edits...)
}
