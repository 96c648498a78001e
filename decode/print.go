package decode

import (
	"github.com/a2a-cardscope/cardscope/decode/internal/layout"
	"github.com/a2a-cardscope/cardscope/model"
)

// Print writes an edit of the card's document in the style of the card's own
// text. Whatever was not edited keeps its bytes, so a diff shows only the edit.
// If that style would take the text past [model.MaxInput], the text has no spacing at all.
func Print(card *model.Card, doc *model.Value) []byte { return layout.Print(card, doc) }

// Indented writes a value with one member on each line, whatever its source looked like.
// Like [Print], it leaves out spacing that would take the text past [model.MaxInput].
func Indented(v *model.Value) []byte { return layout.Indented(v) }
