// Package bundle makes the files that a server's recipe reads, and gives one account of them all.
//
// Start with [Make], which converts the public and the extended card once for each file of the recipe. account.go
// merges what those conversions lost and warned of, so that the user reads each thing once.
package bundle

import (
	"context"
	"errors"
	"slices"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/convert"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/analysis"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/recipe"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/save"
)

// An Order says which files to make, and from what.
type Order struct {
	Recipe   recipe.Recipe
	Public   *analysis.Analysis
	Extended *analysis.Analysis // nil leaves the extended card's files out
	Only10   []string           // besides what the recipe's SDK lacks
}

// A Bundle is every file of an order, converted and not yet written.
type Bundle struct {
	Order
	files []file
}

// A file is one of a recipe's files, with the conversion that made its content.
type file struct {
	recipe.File
	migration *analysis.Migration
	data      []byte
}

// Make converts the cards. It fails if any one conversion is refused.
func Make(order Order) (*Bundle, error) {
	b := &Bundle{Order: order}
	for _, wanted := range order.Recipe.Files {
		source := order.Public
		if wanted.Extended {
			source = order.Extended
		}
		if source == nil {
			continue
		}
		options := convert.Options{
			Target: model.Layout10,
			Speaks: schema.Generations(),
			Only10: order.only10For(source),
		}
		if wanted.Dual {
			options.Target = model.LayoutDual
		}
		migration := source.Convert(options)
		data, _, err := migration.Output(false)
		if err != nil {
			return nil, order.explain(err, source)
		}
		b.files = append(b.files, file{File: wanted, migration: migration, data: data})
	}
	return b, b.indent()
}

// lacking returns what a card offers and the SDK's 0.3 layer lacks.
func (o Order) lacking(card *analysis.Analysis) []string {
	return slices.DeleteFunc(convert.Offers(card.Card), func(name string) bool {
		return !slices.Contains(o.Recipe.Only10, name)
	})
}

// only10For returns what a card's files offer to 1.0 clients only: what the SDK lacks, and what the user named.
func (o Order) only10For(card *analysis.Analysis) []string {
	names := append(o.lacking(card), o.Only10...)
	if card == o.Extended && !AnnouncesExtended(card) { // an extended card need not announce itself
		names = slices.DeleteFunc(names, func(name string) bool { return name == convert.ExtendedCard })
	}
	return names
}

// explain names the card in a refusal, and any limit that the user did not type.
func (o Order) explain(err error, card *analysis.Analysis) error {
	refusal, ok := errors.AsType[*model.Error](err)
	if !ok {
		return err
	}
	explained := *refusal
	explained.Source = card.Name
	if lacking := o.lacking(card); len(lacking) > 0 {
		limit := "the 0.3 layer of " + o.Recipe.SDK + " lacks " + phrase.Enumerate(lacking)
		explained.Details = append(explained.Details, limit)
	}
	return &explained
}

// AnnouncesExtended reports whether a card says that there is an extended one.
func AnnouncesExtended(card *analysis.Analysis) bool {
	return slices.Contains(convert.Offers(card.Card), convert.ExtendedCard)
}

// Prepare says what writing the files into a folder would do.
func (b *Bundle) Prepare(ctx context.Context, folder string) (*save.Folder, error) {
	var cards []save.Card
	for _, f := range b.files {
		cards = append(cards, save.Card{Name: f.Name, Data: f.data, Private: f.Extended})
	}
	sources := []*load.Result{b.Public.Result}
	if b.Extended != nil {
		sources = append(sources, b.Extended.Result)
	}
	return save.PrepareFolder(ctx, folder, cards, sources...)
}
