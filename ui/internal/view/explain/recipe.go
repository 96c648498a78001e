package explain

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/model/sdk"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/recipe"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
)

// unwrapped is a width at which no paragraph wraps, for lines that whoever shows them will wrap.
const unwrapped = 1000

// Recipe returns a server's recipe with its prose wrapped to the width.
// Commands and code are neither wrapped nor numbered, so that they can be copied.
func Recipe(r recipe.Recipe, width int) []text.Line {
	const placeholders = "URL is your server's address, and TOKEN is a credential."
	opening := []text.Line{
		heading(r.Name, "serving 0.3 and 1.0 from a "+r.Title+" server"),
		nil,
		text.Plain("This recipe was run with " + r.SDK + ". " + placeholders),
	}
	closing := []text.Line{
		nil,
		text.Muted("If you get an error on the way, give it to cardscope explain."),
		text.Muted("For this SDK as a client, and the errors that it prints: cardscope explain " + clientsOf(r)),
	}
	steps := recipeSteps(r, drawCode(r, recipe.Variant{}), width)
	return slices.Concat(text.Wrap(opening, width), steps, text.Wrap(closing, width))
}

// RecipeWithCodeFirst returns one variant of a recipe's code, and then the recipe's steps. Nothing is wrapped.
func RecipeWithCodeFirst(r recipe.Recipe, variant recipe.Variant) []text.Line {
	title := []text.Line{text.Accent("The server's code, for " + r.Source)}
	return slices.Concat(title, drawCode(r, variant), recipeSteps(r, nil, unwrapped))
}

// recipeSteps lays out a recipe's steps and what still fails after them. Any code follows the step that installs it.
func recipeSteps(r recipe.Recipe, code []text.Line, width int) (lines []text.Line) {
	prose := func(paragraph ...text.Line) { lines = append(lines, text.Wrap(paragraph, width)...) }
	for index, step := range r.Steps() {
		prose(nil, text.Accent(fmt.Sprintf("%d. %s", index+1, step.Title)), text.Plain(step.Text))
		for _, command := range step.Commands {
			lines = append(lines, text.Join(text.Space(4), text.Strong(command)))
		}
		if step.Snippet && code != nil {
			lines = append(lines, nil)
			lines = append(lines, code...)
		}
	}
	prose(nil, text.Accent("What still fails"))
	for _, limit := range r.Limits() {
		prose(text.Indent(2, text.Plain(limit))...)
	}
	return lines
}

func drawCode(r recipe.Recipe, variant recipe.Variant) (lines []text.Line) {
	for _, line := range codeLines(r, variant) {
		lines = append(lines, text.Plain(line))
	}
	return lines
}

// clientsOf names the clients of the recipe's SDK, as alternatives.
func clientsOf(r recipe.Recipe) string {
	var names []string
	for _, name := range sdk.Names(sdk.Clients()) {
		if strings.HasPrefix(name, r.Name+"-") {
			names = append(names, name)
		}
	}
	last := len(names) - 1
	return strings.Join(names[:last], ", ") + " or " + names[last]
}

// codeLines returns the lines of a recipe's code, with spaces for its tabs.
func codeLines(r recipe.Recipe, variant recipe.Variant) []string {
	code := strings.ReplaceAll(r.Snippet(variant), "\t", "    ")
	return strings.Split(strings.TrimSuffix(code, "\n"), "\n")
}

// dedented removes the indentation that all the lines share, to make room for their numbers.
func dedented(lines []string) []string {
	shared := math.MaxInt
	for _, line := range lines {
		if line != "" {
			shared = min(shared, len(line)-len(strings.TrimLeft(line, " ")))
		}
	}
	var shorter []string
	for _, line := range lines {
		shorter = append(shorter, line[min(shared, len(line)):])
	}
	return shorter
}

// serverRecipe takes a recipe's name. Whoever shows the lines wraps them.
func serverRecipe(name string) []text.Line {
	r, found := recipe.Lookup(name)
	if !found {
		return nil
	}
	return Recipe(r, unwrapped)
}

// recipeLine takes a line of a recipe's code by its name, as findings give it in "js:compat", or by its number.
func recipeLine(topic string) []text.Line {
	name, place, _ := strings.Cut(topic, ":")
	r, found := recipe.Lookup(name)
	if !found {
		return nil
	}
	number, _ := r.Line(place)
	if number == 0 {
		return nil
	}

	code := codeLines(r, recipe.Variant{})
	lines := []text.Line{heading(topic, "a line of the recipe for "+r.SDK), nil}
	const before, after = 2, 4
	first := max(1, number-before)
	for index, line := range dedented(code[first-1 : min(len(code), number+after)]) {
		shown := first + index
		margin := text.Muted(fmt.Sprintf(" %3d ", shown))
		if shown == number {
			margin = text.Accent(fmt.Sprintf(">%3d ", shown))
		}
		lines = append(lines, text.Join(margin, text.Plain(line)))
	}
	for _, trap := range r.Traps {
		if avoidedAt, _ := r.Line(trap.Place); avoidedAt == number {
			lines = append(lines, nil, labelled("The mistake that it avoids", trap.Mistake+" "+trap.Effect))
		}
	}
	return append(lines, nil, text.Muted("For the whole recipe: cardscope explain "+r.Name))
}

// traps explains the mistakes in a server that cause the errors in a text.
func traps(pasted string) []text.Line {
	var lines []text.Line
	paste := sdk.NewPaste(pasted)
	for _, r := range recipe.All() {
		for _, trap := range r.TrapsIn(paste) {
			block := []text.Line{
				heading("If the server uses "+r.SDK, r.Title),
				labelled("Possible cause", trap.Mistake+" "+trap.Effect),
			}
			lines = paragraphs(lines, append(block, avoidance(r, trap)...))
		}
	}
	return lines
}

// avoidance shows the line or the command of a recipe that avoids a trap.
func avoidance(r recipe.Recipe, trap recipe.Trap) []text.Line {
	var place, code string
	switch {
	case trap.Place != "":
		number, line := r.Line(trap.Place)
		place = fmt.Sprintf("line %d of the recipe (cardscope explain %s:%d)", number, r.Name, number)
		code = line
	case trap.Step != 0:
		place = fmt.Sprintf("step %d of the recipe (cardscope explain %s)", trap.Step, r.Name)
		code = r.Steps()[trap.Step-1].Commands[0]
	default:
		return nil
	}
	return []text.Line{labelled("Avoided by", place), text.Join(text.Space(2), text.Plain(code))}
}
