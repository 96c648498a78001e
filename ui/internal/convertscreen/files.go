package convertscreen

import (
	"context"
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/analysis"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/bundle"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/save"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/screen"
)

const notWritten = "Nothing was written"

// askForExtendedCard starts the questions that end in writing the recipe's files.
// It asks nothing about an extended card that has been fetched, or that the agent does not have.
func (s *Screen) askForExtendedCard() screen.Request {
	card := s.migration.From
	order := bundle.Order{Recipe: s.recipe.Recipe, Public: card, Only10: s.migration.Options.Only10}
	switch {
	case card.Public != nil:
		order.Public = analysis.New(card.Public, card.Pair)
		order.Extended = card
	case s.extended != nil && s.extended.Public == card.Result:
		order.Extended = analysis.New(s.extended, card.Pair)
	case s.recipe.hasExtended:
		return extendedCardMenu(order)
	}
	return askForFolder(order)
}

// extendedCardMenu asks where the extended card is, or whether to go on without it.
func extendedCardMenu(order bundle.Order) screen.Request {
	const width = 10
	menu := screen.Choose{Title: "The card announces an extended card. Where is it?"}
	if order.Public.Trail != nil {
		fetch := screen.Send(loadExtendedCard(order, order.Public.Extended))
		menu.Entries = append(menu.Entries,
			option("Server", width, "Fetch it from the agent, with your credentials.", fetch))
	}
	askForFile := screen.AskPath("the extended card's file", "", func(path string) screen.Request {
		return loadExtendedCard(order, func(ctx context.Context) (*load.Result, error) {
			return load.Card(ctx, path, load.Options{})
		})
	})
	menu.Entries = append(menu.Entries,
		option("File", width, "Read it from a file, in any layout.", screen.Send(askForFile)),
		option("Later", width, "Write only the public card's files. The code needs the others too before it can run.",
			screen.Send(askForFolder(order))),
	)
	return menu
}

// loadExtendedCard adds the extended card to an order, and goes on to the next question.
func loadExtendedCard(order bundle.Order, get func(context.Context) (*load.Result, error)) screen.Request {
	job := func(ctx context.Context) screen.Finish {
		extended, err := get(ctx)
		if err != nil {
			return screen.Send(screen.Fail(notWritten, err))
		}
		order.Extended = analysis.New(extended, order.Public.Pair)
		return screen.Send(askForFolder(order))
	}
	return screen.Work{Doing: "loading the extended card", Job: job}
}

// askForFolder asks the last question. It then converts the cards, and writes nothing unless every conversion works.
func askForFolder(order bundle.Order) screen.Request {
	return screen.AskPath("write the files into the folder", ".", func(path string) screen.Request {
		prepare := func(ctx context.Context) screen.Finish {
			files, err := bundle.Make(order)
			if err != nil {
				return screen.Send(screen.Fail(notWritten, err))
			}
			folder, err := files.Prepare(ctx, path)
			if err != nil {
				return screen.Send(screen.Fail(notWritten, err))
			}
			return screen.Send(confirmReplacing(folder, writeFiles(files, folder)))
		}
		return screen.Work{Doing: converting, Job: prepare}
	})
}

// confirmReplacing puts a question before a write that loses something. The default answer is no.
func confirmReplacing(folder *save.Folder, write screen.Request) screen.Request {
	var risks []string
	if len(folder.Replaced) > 0 {
		risks = append(risks, "Replace the other content of "+phrase.Enumerate(folder.Replaced)+".")
	}
	if len(folder.Changed) > 0 {
		risks = append(risks, phrase.Enumerate(folder.Changed)+" changed after being read, and that edit will be lost.")
	}
	risks = slices.Concat(risks, folder.Caveats)
	if len(risks) == 0 {
		return write
	}
	return screen.Choose{
		Title: "Write over the files in " + folder.Path + "?",
		Entries: []screen.Entry{
			{Line: text.Plain("No   "), Prose: text.Plain("Write nothing."), Enter: screen.Send(nil)},
			{Line: text.Plain("Yes  "), Prose: text.Warn(strings.Join(risks, " ")), Enter: screen.Send(write)},
		},
	}
}

func writeFiles(files *bundle.Bundle, folder *save.Folder) screen.Request {
	job := func(ctx context.Context) screen.Finish {
		if err := folder.Write(ctx); err != nil {
			return screen.Send(screen.Fail(notSaved, err))
		}
		return screen.Send(screen.Read{Title: "The files for " + files.Recipe.Title, Lines: written(files, folder)})
	}
	return screen.Work{Doing: saving, Job: job, Writes: true}
}

// written says which files were written, what their conversions lost, and what the user must do next.
func written(files *bundle.Bundle, folder *save.Folder) []text.Line {
	wrote := "Wrote " + phrase.Enumerate(files.Names()) + " in " + phrase.Quote(folder.Path) + "."
	lines := []text.Line{text.Good(wrote)}
	reminders := files.Reminders()
	if files.LacksExtended() {
		reminders = append(reminders, "The server needs the extended card too. Press s again when you have it.")
	}
	for _, reminder := range reminders {
		lines = append(lines, nil, text.Warn(reminder))
	}
	if account := Account(files); len(account) > 0 {
		lines = slices.Concat(lines, []text.Line{nil}, account)
	}
	next := "Next, go back and copy the code with Y. Outside the explorer, cardscope explain " +
		files.Recipe.Name + " gives the recipe."
	return append(lines, nil, text.Plain(next))
}
