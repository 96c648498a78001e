package conversion

import (
	"context"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/analysis"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/bundle"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/recipe"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/save"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/action"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/screens"
	"github.com/a2a-cardscope/cardscope/ui/internal/view"
	"github.com/a2a-cardscope/cardscope/ui/internal/view/explain"
)

const notWritten = "Nothing was written"

func (c conversion) chooseRecipe() action.Request {
	prompt := action.Prompt{Question: "Which SDK does the server use?"}
	for _, r := range recipe.All() {
		about := r.SDK + "."
		if len(r.Only10) > 0 {
			about += " Its 0.3 layer lacks " + phrase.Enumerate(r.Only10) + "."
		}
		open := action.Slow("writing the page", func(context.Context) action.Request { return c.recipePage(r) })
		prompt.Choices = append(prompt.Choices, action.Option(r.Title, about, open))
	}
	return prompt
}

// recipePage puts the code first, since the card has been converted by the time that anyone is here.
func (c conversion) recipePage(r recipe.Recipe) action.Request {
	card := c.From
	hasExtended := card.Public != nil || bundle.AnnouncesExtended(card)
	variant := recipe.Variant{NoExtendedCard: !hasExtended}
	order := bundle.Order{Recipe: r, Public: card, Only10: c.Options.Only10}
	fetched := c.subject.Extended
	switch {
	case card.Public != nil:
		order.Public = analysis.New(card.Public, card.Pair)
		order.Extended = card
	case fetched != nil && fetched.Public == card.Result:
		order.Extended = analysis.New(fetched, card.Pair)
	}
	writeFiles := askForFolder(order)
	if hasExtended && order.Extended == nil {
		writeFiles = askForExtendedCard(order)
	}
	copyCode := action.Clip{What: "the code for " + r.Source, Text: r.Snippet(variant)}
	return action.Read{
		Title: "Recipe for " + r.Title + ", run with " + r.SDK,
		Lines: explain.RecipeWithCodeFirst(r, variant),
		Actions: []action.Action{
			action.Save.Does("Write the cards that the code reads", writeFiles).Hinted("write its cards"),
			action.Copy.Does("Copy the server's code", copyCode).Hinted("copy the code"),
		},
	}
}

// askForExtendedCard asks where the extended card is, or whether to go on without it.
func askForExtendedCard(order bundle.Order) action.Request {
	from := func(get func(context.Context) (*load.Result, error)) action.Request {
		return action.Asking("loading the extended card", func(ctx context.Context) action.Request {
			extended, err := get(ctx)
			if err != nil {
				return action.Fail(notWritten, err)
			}
			order.Extended = analysis.New(extended, order.Public.Pair)
			return askForFolder(order)
		})
	}
	const question = "The card announces an extended card. Which file has it?"
	prompt := action.AskPath(question, "", func(path string) action.Request {
		return from(func(ctx context.Context) (*load.Result, error) { return load.Card(ctx, path, load.Options{}) })
	})
	if order.Public.Trail != nil {
		const fetch = "Fetch it from the agent, with your credentials."
		prompt.Choices = append(prompt.Choices, action.Option("the server", fetch, from(order.Public.Extended)))
	}
	const later = "Write only the public card. The code needs both before it can run."
	prompt.Choices = append(prompt.Choices, action.Option("later", later, askForFolder(order)))
	return prompt
}

// askForFolder asks the last question. It then converts the cards, and writes nothing unless every conversion works.
func askForFolder(order bundle.Order) action.Request {
	return action.AskPath("Write the cards into which folder?", ".", func(path string) action.Request {
		return action.Slow("converting", func(ctx context.Context) action.Request {
			files, err := bundle.Make(order)
			if err != nil {
				return action.Fail(notWritten, err)
			}
			folder, err := files.Prepare(ctx, path)
			if err != nil {
				return action.Fail(notWritten, err)
			}
			return screens.ConfirmRisks(
				"Write over the files in "+folder.Path+"?",
				risksOf(folder),
				write(files, folder),
			)
		})
	})
}

func risksOf(folder *save.Folder) (risks []string) {
	if len(folder.Replaced) > 0 {
		risks = append(risks, "The other content of "+phrase.Enumerate(folder.Replaced)+" will be replaced.")
	}
	if len(folder.Changed) > 0 {
		risks = append(risks, phrase.Enumerate(folder.Changed)+" changed after being read, and that edit will be lost.")
	}
	return append(risks, folder.Caveats...)
}

// write returns the work of writing the files, and then of saying what they lost and what the user must do next.
func write(files *bundle.Bundle, folder *save.Folder) action.Request {
	job := func(ctx context.Context) action.Request {
		if err := folder.Write(ctx); err != nil {
			return action.Fail(notSaved, err)
		}
		lines := []text.Line{
			text.Good("Wrote " + phrase.Enumerate(files.Names()) + " in " + phrase.Quote(folder.Path) + "."),
		}
		for _, reminder := range files.Reminders() {
			lines = append(lines, text.Warn(reminder))
		}
		if files.LacksExtended() {
			lines = append(lines, text.Warn("The server needs the extended card too."))
		}
		return action.Read{
			Title: "The cards for " + files.Recipe.Title,
			Lines: append(lines, view.BundleAccount(files)...),
		}
	}
	return action.Work{Doing: "saving", Job: job, Writes: true}
}
