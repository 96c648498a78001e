package recipe

// A Step is one stage of a recipe.
type Step struct {
	Title    string
	Text     string
	Commands []string // Commands are lines for a shell.
	Snippet  bool     // Snippet is true if the server's code follows the text.
}

// convertStep is the number of the step that converts the card.
const convertStep = 2

const (
	fromServer = "Run the first command against your old server, and the second if it has an extended card. " +
		"If the server is not running, write the card to card.json from its code, with "
	oneCommand = "This command writes every card that the server reads, beside its code. " +
		"Leave out --extended-card if the agent has no extended card."
	ownRoute = "Serve the public card from the files, on a route of your own. " +
		"Clients that send no A2A-Version header get the dual card, because some of them are 1.0 clients."
	printCode = "The command below replaces its file, so first move your own code out of that. " +
		"Add --no-extended-card if the agent has no extended card."
	checkBoth = "Start the server at the address in your card, and probe it. " +
		"The probe exits with 0 when clients of both generations get through, " +
		"and with credentials it also fetches the extended card as each generation does."
	noCaching  = "The card's route sends no CORS or Cache-Control headers. Add them if you need them."
	watchCalls = "Log the A2A-Version header of calls, and wait until every call has 1.0. " +
		"Do not count requests for the card, since some 1.0 clients never send the header there. " +
		"Then take 0.3 out of the cards and the code. "
)

// Steps returns the stages of the recipe, in order.
func (r Recipe) Steps() []Step {
	return []Step{
		{
			Title: "Get the card out of the old code",
			Text:  fromServer + "`" + r.export + "`.",
			Commands: []string{
				"cardscope convert URL --to 0.3 --write card.json",
				"cardscope convert URL --extended --auth 'Bearer TOKEN' --to 0.3 --write ext.json",
			},
		},
		{
			Title: "Convert it",
			Text:  oneCommand,
			Commands: []string{
				"cardscope convert card.json --extended-card ext.json --server " + r.Name + " --write .",
			},
		},
		{Title: "Load it", Text: "Upgrade the SDK. " + r.load, Commands: []string{r.Install}},
		{Title: "Turn on the 0.3 layer", Text: r.layer},
		{
			Title:    "Serve it",
			Text:     ownRoute + " " + r.supplies + " " + printCode,
			Commands: []string{"cardscope explain " + r.Name + " --code > " + r.Source},
			Snippet:  true,
		},
		{
			Title:    "Check it",
			Text:     checkBoth,
			Commands: []string{r.Run, "cardscope probe URL --for 1.0,0.3 --auth 'Bearer TOKEN'"},
		},
		{
			Title: "Later, retire 0.3",
			Text:  watchCalls + r.retire,
			Commands: []string{
				"cardscope convert card-v1.json --to 1.0 --speaks 1.0 --write card-v1.json",
				"cardscope convert ext-v1.json --to 1.0 --speaks 1.0 --write ext-v1.json",
				"cardscope explain " + r.Name + " --code --retired",
			},
		},
	}
}

// Limits says what still fails for some clients when the recipe is followed.
func (r Recipe) Limits() []string {
	return append([]string{noCaching}, r.limits...)
}
