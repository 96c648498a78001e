package convertscreen

import (
	"context"
	"slices"

	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/analysis"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/bundle"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/recipe"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/screen"
	"github.com/a2a-cardscope/cardscope/ui/internal/view/explain"
)

// A recipePage is a server's recipe, fitted to one card. It covers the conversion's result.
type recipePage struct {
	recipe.Recipe
	*screen.Page
	hasExtended bool
	code        string
	files       []string // the names of those that the code reads
}

// newRecipePage puts the code first, since the card has been converted by the time that anyone is here.
func newRecipePage(r recipe.Recipe, card *analysis.Analysis) *recipePage {
	hasExtended := card.Public != nil || bundle.AnnouncesExtended(card)
	variant := recipe.Variant{NoExtendedCard: !hasExtended}
	p := &recipePage{
		Recipe:      r,
		Page:        screen.NewPage("", explain.RecipeWithCodeFirst(r, variant)),
		hasExtended: hasExtended,
		code:        r.Snippet(variant),
	}
	for _, file := range r.Files {
		if hasExtended || !file.Extended {
			p.files = append(p.files, file.Name)
		}
	}
	return p
}

func (p *recipePage) detail() []text.Line {
	return []text.Line{
		text.Join(text.Key("s"), text.Plain(" writes "+phrase.Enumerate(p.files)+".")),
		text.Join(text.Key("Y"), text.Plain(" copies the code. The steps around it are below the code.")),
	}
}

func (p *recipePage) view(size screen.Size) []text.Line {
	title := text.Join(setting(text.Strong("Recipe for "+p.Title), "R"), text.Muted("  run with "+p.SDK))
	panes := screen.Panes{Top: text.Rule(title, size.Width), Detail: p.detail()}
	panes.Rows, panes.Beyond = p.Body()
	return panes.Lines(size)
}

func (p *recipePage) focus() screen.Focus {
	return screen.Focus{Topic: p.Name, Detail: screen.Details(p.detail()...), Value: p.Page.Focus().Value}
}

// recipeActions lists the keys that work while a recipe is open.
func (s *Screen) recipeActions() []screen.Action {
	copyCode := screen.Copy{What: "the code for " + s.recipe.Source, Text: s.recipe.code}
	actions := []screen.Action{
		screen.Bind("s", "write every file that the recipe reads", "write the files", s.askForExtendedCard),
		screen.Bind("Y", "copy the server's code", "copy the code", screen.Send(copyCode)),
		screen.Bind("R", "choose another SDK", "SDK", s.chooseRecipe),
		screen.Bind("left [ h esc", "back to the result", "back", screen.Local(func() { s.recipe = nil })),
	}
	return append(actions, s.recipe.Actions()...)
}

// chooseRecipe opens the menu of server SDKs.
func (s *Screen) chooseRecipe() screen.Request {
	const titleWidth = 12
	menu := screen.Choose{Title: "Which SDK does the server use?"}
	for index, r := range recipe.All() {
		about := r.SDK + "."
		if len(r.Only10) > 0 {
			about += " Its 0.3 layer lacks " + phrase.Enumerate(r.Only10) + ", and the files will say so."
		}
		if s.recipe != nil && s.recipe.Name == r.Name {
			menu.Initial = index
		}
		open := func() screen.Request { return s.openRecipe(r) }
		menu.Entries = append(menu.Entries, option(r.Title, titleWidth, about, open))
	}
	return menu
}

// openRecipe takes the walk to its result, and covers the result with a recipe.
func (s *Screen) openRecipe(r recipe.Recipe) screen.Request {
	from := s.walk
	job := func(ctx context.Context) screen.Finish {
		next := from.turnedTo(ctx, from.last())
		page := newRecipePage(r, from.migration.From)
		return func() screen.Request {
			s.recipe = page
			return s.take(next)
		}
	}
	return screen.Work{Doing: converting, Job: job}
}

// recipeAt returns the recipe that a target's step names.
func recipeAt(step string) (recipe.Recipe, bool) {
	all := recipe.All()
	index := slices.IndexFunc(all, func(r recipe.Recipe) bool { return screen.RecipeStep(r.Name) == step })
	if index < 0 {
		return recipe.Recipe{}, false
	}
	return all[index], true
}
