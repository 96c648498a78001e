package check

// These endings of a fix name the place in a server recipe that avoids the fault.
// A test in ui/internal/core/recipe makes sure that each place exists.
const (
	avoidInternalSpelling = "; in a JS server, serve the card's file (cardscope explain js:card)"
	avoidShortWrappers    = "; in a Go server, serve the card's file and not a2av0's card (cardscope explain go:card)"
	avoidEmptySchemes     = "; a JS or Python server empties the schemes of a card that it loads in the wrong way " +
		"(cardscope explain js:load or python:load)"
	avoidBlendedCard = "; in a JS or .NET server, serve the dual file and not the SDK's blended card " +
		"(cardscope explain js:card or dotnet:card)"
	avoidCardByVersion = ", on a route of your own (cardscope explain python:card, js:card, go:card or dotnet:card)"
)
