package tour

import (
	"fmt"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/convert"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/recipe"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/action"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/screens"
	"github.com/a2a-cardscope/cardscope/ui/internal/screens/conversion"
	"github.com/a2a-cardscope/cardscope/ui/internal/view/explain"
)

var migrating = Track{
	Name:  "migrating",
	Title: "Migrating a card",
	About: "Take a JSON card from 0.3 to 1.0 and lose no client: see who breaks, apply a fix, convert, " +
		"get the server's code, and prove that it works. Take it if you own an agent.",
	lessons: []*lesson{&whoCanCall, &securityChangesShape, &applyAFix, &cardIsNotAServer, &serveIt, &proveIt},
}

var whoCanCall = lesson{
	title: "Who can still call?",
	slides: []slide{
		{
			scene: Scene{Example: "tide", Tab: screens.Clients},
			question: &question{
				ask: "An Agent Card tells clients how to call an agent. Yours serves the 0.3 card below, " +
					"and its callers start to upgrade. With their default settings, " +
					"which official 1.0 clients can still call it? Press a letter to guess.",
				options: []option{
					{label: "only Python", value: "python"},
					{label: "only JS and Go", value: "js go"},
					{label: "all of them", value: "js go python dotnet rust"},
					{label: "none of them", value: ""},
				},
				outcome: newClientsThatCall,
				exhibit: cardText,
			},
			say: words("It falls back to speaking 0.3. " +
				`The others look for "supportedInterfaces", which this card lacks, or cannot read its schemes. ` +
				"The rows below are real SDKs, with the errors that their users see."),
		},
	},
}

var securityChangesShape = lesson{
	title: "Security changes shape",
	slides: []slide{
		{
			scene: byName("tide", "/securitySchemes/bearer"),
			say: words("Here v0.3.0 reads the card on the left, and v1.0.1 on the right. " +
				`0.3 names a scheme's kind in "type", while 1.0 wraps the scheme in a key for its kind. ` +
				"So v1.0.1 sees that there is a scheme called bearer, and nothing inside it."),
		},
		{
			scene: byName("looks-open", "/security"),
			question: &question{
				ask: "Someone migrated this card by hand. It has 1.0 interfaces and schemes, " +
					`but its requirement still stands under the old name, "security". ` +
					"What does a client that reads it as v1.0.1 do?",
				options: []option{
					{label: "it sends a token", value: "token"},
					{label: "it sends nothing", value: "nothing"},
					{label: "it rejects the card", value: "rejects"},
				},
				outcome: credentialThatIsSent,
				exhibit: cardText,
			},
			say: words("It ignores the old name, finds no requirement, and takes the agent to be open. " +
				"Its first call is refused, and nothing says why."),
		},
		{
			scene: Scene{Example: "looks-open", Tab: screens.Findings},
			say: func(f facts) string {
				const format = "Real clients differ: of the %d for 1.0, %d lose the requirement. " +
					"Findings names the cause, and shows the lines that its fix would change. " +
					"In CI, cardscope check stops such a card before it ships."
				tally := f.tally(newer)
				return fmt.Sprintf(format, tally.Total, tally.Reach-tally.Through)
			},
		},
	},
}

var applyAFix = lesson{
	title: "Apply a fix",
	slides: []slide{
		{
			scene: Scene{Example: "looks-open", Tab: screens.Clients},
			task: &task{
				ask: "The 1.0 clients that are marked ! connect without their token. " +
					"Press f to apply the fix for the clients under the cursor, and watch their rows. " +
					"That changes only the card on the screen, and writes no file.",
				done: screens.Subject.Edited,
				key:  action.FixAll,
			},
			say: func(f facts) string {
				const format = "Now %d of the %d clients for 1.0 get through with their token, up from %d. " +
					"cardscope fix applies such fixes to your files. " +
					"But the migration by hand has also cost this agent its 0.3 clients. " +
					"Press space to migrate the first card with Convert instead."
				now := f.tallyNow(newer)
				return fmt.Sprintf(format, now.Through, now.Total, f.tally(newer).Through)
			},
		},
	},
}

var cardIsNotAServer = lesson{
	title: "A card is not a server",
	slides: []slide{
		{
			scene: converting("gather-interfaces"),
			say: words("Convert migrates the 0.3 card in small steps, and ] goes to the next. " +
				"This one gathers the URL, the transport and the other addresses into one list. " +
				"The field numbers in the middle show what moves."),
		},
		{
			scene: converting("declare-versions"),
			say: words("This step makes a claim about the server. 1.0 clients use only an interface that says 1.0, " +
				"but writing that does not upgrade the server. Upgrade the server first. " +
				"Then say what it speaks, in the second row, and have cardscope probe check that."),
		},
		{
			scene: byName("tide-dual", "/supportedInterfaces"),
			say: words("A pure 1.0 card would shut the old clients out. While both kinds exist, serve a dual card, " +
				"which cardscope convert --to dual writes. It says everything twice. " +
				"Each side finds its own half, and drops only the other's."),
		},
		{
			scene: Scene{Example: "tide-dual", Tab: screens.Clients},
			say: func(f facts) string {
				const format = "With this one dual card, %d of %d clients for 0.3 get through, and %d of %d for 1.0. " +
					"That holds only if the server speaks both versions, which is the last thing to set up."
				old := f.tally(older)
				current := f.tally(newer)
				return fmt.Sprintf(format, old.Through, old.Total, current.Through, current.Total)
			},
		},
	},
}

var serveIt = lesson{
	title: "Serve it",
	slides: []slide{
		{
			scene: Scene{Example: "tide", Tab: screens.Convert, Path: conversion.ResultPath},
			say: words("Convert's last rows sum up what was gained and lost, and s would save the card. " +
				"But most servers build their card in code, so each server SDK has a recipe, " +
				"which enter opens from here. Press space to see the one for JavaScript."),
		},
		{
			scene:   Scene{Example: "tide"},
			exhibit: recipeForJS,
			say: words("This code gives the SDK the 1.0 card, turns on its 0.3 layer, " +
				"and serves the dual card itself. " +
				"To write the files that the code reads, run cardscope convert CARD --server js --write FOLDER."),
		},
	},
}

var proveIt = lesson{
	title: "Prove that it works",
	slides: []slide{
		{
			scene: deployment("live-executor"),
			task: &task{
				ask: "This practice agent has followed the recipe, and every client reaches it. " +
					"But only a message runs its own code, the executor. Press m to send one, then enter, then y.",
				done: func(s screens.Subject) bool { return s.Report().Sent() },
				key:  action.Send,
			},
			say: words("Its SDK was upgraded and its executor was not, so it answers 1.0 calls in the words of 0.3. " +
				"JS and Go do not even report an error. Press enter to see the reply side by side. " +
				"End every migration with cardscope probe URL --send hello."),
		},
	},
}

// converting shows one step of the 0.3 card's way to 1.0.
func converting(step string) Scene {
	settings := screens.Settings{Conversion: &convert.Options{Target: model.Layout10}}
	return Scene{Example: "tide", Tab: screens.Convert, Path: step, Settings: settings}
}

func recipeForJS(facts) exhibit {
	js, _ := recipe.Lookup("js")
	return exhibit{title: "Recipe for " + js.Title, lines: explain.RecipeWithCodeFirst(js, recipe.Variant{})}
}

// cardText shows a card as its author wrote it.
func cardText(f facts) exhibit {
	shown := exhibit{title: f.Name}
	for line := range strings.Lines(f.Card.Text.Content) {
		shown.lines = append(shown.lines, text.Plain(strings.TrimRight(line, "\r\n")))
	}
	return shown
}

// newClientsThatCall names the current 1.0 clients that get through in either protocol, in the order of Clients.
func newClientsThatCall(f facts) string {
	var families []string
	for _, result := range f.Report().SDKs {
		client := result.Client
		if client.Current && client.Generation == schema.Gen10 && result.Outcome.Through() {
			families = append(families, client.Family)
		}
	}
	return strings.Join(families, " ")
}

// credentialThatIsSent says what a client sends if it goes by the newer side's reading of the JSON.
func credentialThatIsSent(f facts) string {
	switch reading := f.JSON()[newer]; {
	case reading.Failure() != nil:
		return "rejects"
	case reading.Root.Child("security_requirements").Read():
		return "token"
	}
	return "nothing"
}
