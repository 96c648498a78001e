package probe

// These fixes name the place in a server recipe, or its conversion, that avoids the fault.
// A test in ui/internal/core/recipe makes sure that each place exists.
const (
	turnOnLayer = "turn on the server's layer for 0.3 " +
		"(cardscope explain python:compat, js:compat, go:compat or dotnet:compat)"
	portExecutor = "port the executor (cardscope explain python:executor, js:executor or go:executor)"
	giveSDK03    = "give the SDK a card that also lists the 0.3 interfaces, as cardscope convert --server writes it"
	loadWithSDK  = "pass the extended card through AgentCard.fromJSON (cardscope explain js:load)"

	configureExtendedCard = "configure one in the server " +
		"(cardscope explain python:extended, js:extended, go:extended or dotnet:extended)"
	answerExtendedCard03 = "in a Go server, answer this call from the dual file, " +
		"because a2av0 drops the card's security (cardscope explain go:old-extended)"
	keepExtendedCardFor10 = "if the server's layer for 0.3 has no extended card, as in .NET, " +
		"convert the card with --only-1.0 extended-card"
	labelErrors03  = "which Go's a2av0 leaves out of its errors (cardscope explain go:content-type)"
	identifyCaller = "give the server an extended card that adds something; a JS server also needs a userBuilder " +
		"that returns an authenticated user (cardscope explain js:user)"
)
