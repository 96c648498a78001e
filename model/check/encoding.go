package check

import (
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/phrase"
)

// fatalDamage returns the problem at which even the best definition gives up on a card's bytes, or nil.
func fatalDamage(card *model.Card) *model.Problem {
	if card.Wire == nil {
		return nil
	}
	for _, p := range card.Wire.Lost {
		if p.Kind == model.Fails {
			return p
		}
	}
	return nil
}

// damagedBytes finds protobuf that cannot be read, or that can be read only in part.
func damagedBytes(c *inspection) []Finding {
	if damage := fatalDamage(c.card); damage != nil {
		message := "no definition can read the protobuf bytes; under the closest one, " + damage.Message
		f := Finding{at: c.doc, Message: message, briefly: "it is not a card", Fix: "get the card again"}
		return []Finding{f.explaining()}
	}
	if c.card.Wire == nil || len(c.card.Wire.Lost) == 0 {
		return nil
	}
	lost := c.card.Wire.Lost
	return []Finding{{
		at:       c.doc,
		Severity: Note,
		Message:  "clients skip " + phrase.Count(len(lost), "field") + " in the bytes: " + lost[0].Message,
		Fix:      "if the writer has a definition of its own, give it with --left or --right",
	}}
}

// byteOrderMark finds a mark at the start of the text, which several clients cannot parse.
func byteOrderMark(c *inspection) []Finding {
	if c.card.ByteOrderMark() == model.NoMark {
		return nil
	}
	return []Finding{{
		at: c.doc,
		Message: "the card starts with a " + c.card.ByteOrderMark().Encoding() + " byte order mark, " +
			"which JSON on a network must not have",
		Fix:        "save it as UTF-8 without a byte order mark",
		Repair:     &Repair{Reencodes: true},
		inEncoding: true,
	}}
}
