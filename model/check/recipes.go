package check

// These endings of a fix name the line of a server recipe that avoids the fault.
// A test in ui/internal/recipe holds each line number to the recipe's code.
const (
	avoidInternalSpelling = "; in a JS server, serve the card's file (cardscope explain js:31)"
	avoidShortWrappers    = "; in a Go server, serve the card's file and not a2av0's card (cardscope explain go:42)"
	avoidEmptySchemes     = "; a JS or Python server empties the schemes of a card that it loads in the wrong way " +
		"(cardscope explain js:13 or python:22)"
	avoidBlendedCard = "; in a JS or .NET server, serve the dual file and not the SDK's blended card " +
		"(cardscope explain js:31 or dotnet:21)"
	avoidCardByVersion = ", on a route of your own (cardscope explain python:39, js:31, go:42 or dotnet:21)"
)
