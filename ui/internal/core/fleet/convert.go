package fleet

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/decode/fix"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/convert"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/analysis"
)

// Converting returns the editor that converts a card. If it is strict, it refuses a conversion that loses a value.
func Converting(options convert.Options, strict bool) Editor {
	const alone = "convert it alone, to another file"
	return func(_ context.Context, card *analysis.Analysis) (Edit, error) {
		migration := card.Convert(options)
		result, err := migration.Result()
		if failure, ok := errors.AsType[*model.Error](err); ok {
			return refusal(failure.Message, failure.Hint)
		}
		// A card that is a file of its own gets exactly the bytes that converting it alone gives.
		old, text := card.Card.Text, result.Card.Text
		isRewritten := card.Card.Alone() && (old.Content != text.Content || old.Mark != text.Mark)
		if migration.Doc.JSON() == card.Card.Doc.JSON() && !isRewritten {
			return Edit{Account: new(Account)}, nil
		}
		change := fix.Replacement(card.Card, text.Content)
		switch doubt := card.Card.DoubtAboutWriting(); {
		case change == nil:
			return refusal("only a card in JSON can be converted where it stands", alone)
		case doubt != "":
			return refusal(doubt, alone)
		case strict && len(migration.Notes(convert.Lost)) > 0:
			return refusal("--strict: it would lose a value", "convert it alone to see which")
		}
		if !card.Card.Alone() {
			text = card.Card.Source()
		}
		return Edit{Change: change, Account: accountOf(migration, result), encodedLike: text}, nil
	}
}

// accountOf sums up a conversion that has a result.
func accountOf(migration *analysis.Migration, result *analysis.Analysis) *Account {
	c := new(Account)
	after := result.Report().SDKs
	for i, before := range migration.From.Report().SDKs {
		switch {
		case !before.Client.Current, before.Works() == after[i].Works():
		case before.Works():
			c.Lost = append(c.Lost, before.Client.Name)
		default:
			c.Gained = append(c.Gained, before.Client.Name)
		}
	}
	for _, finding := range migration.ToSupply() {
		c.remark(ToSupply, finding.Fault, finding.Fix)
	}
	if !migration.From.Card.Doc.Get("signatures").Empty() && result.Card.Doc.Get("signatures").Empty() {
		c.remark(ToSupply, "the card was signed, and is no longer", "sign it again with cardscope sign")
	}
	for _, note := range migration.Notes(convert.Lost) {
		c.remark(Loss, placed(note), "")
	}
	for _, note := range slices.Concat(migration.Notes(convert.Warning), migration.Notes(convert.Server)) {
		c.remark(Caution, placed(note), "")
	}
	return c
}

func placed(note convert.Note) string { return strings.TrimPrefix(note.Path+": "+note.Text, ": ") }

func refusal(why, wayOut string) (Edit, error) {
	return Edit{Account: Remarking(Refused, why, wayOut)}, nil
}
