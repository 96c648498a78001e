package tour

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/a2a-cardscope/cardscope/model/sdk"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
)

// caller is the client whose user reports each incident.
const caller = "js-1.3.0"

// complaint shows what the caller has to go on: the error that its client prints, and the last request that it made.
func complaint(f facts) exhibit {
	row := rowOf(f.probed.Report.SDKs, caller)
	path := f.probed.Report.SDKs[row]
	printed := f.probed.Report.SDKs[row].Error
	if printed == "" { // a client's profile has only its errors about the card
		printed = errorAboutReply(path)
	}
	request, _, _ := strings.Cut(cmp.Or(path.Called, path.Fetched).Request, " {") // the body tells nothing
	return exhibit{
		title: "The caller's report",
		lines: []text.Line{
			nil,
			text.Plain("I gave " + f.Trail.Typed + " to " + caller + ", and it fails with:"),
			text.Bad(printed),
			nil,
			text.Plain("Its last request was:"),
			text.Accent(request),
		},
	}
}

// errorAboutReply words the reply that stops the caller as the real client does. It knows the three kinds of reply
// that the incidents bring about: a card, an address or a JSON-RPC method that is not found.
func errorAboutReply(path sdk.Result) string {
	if path.Called == nil {
		return fmt.Sprintf("Error: Failed to fetch Agent Card from %s: %d", path.Fetched.URL, path.Fetched.Status)
	}
	body := strings.TrimPrefix(path.Called.Reply, strconv.Itoa(path.Called.Status)+" ")
	const notFound = 404
	if path.Called.Status == notFound {
		return "Error: HTTP error for GetTask! Status: 404 Not Found. Response: " + body
	}
	var reply struct {
		Error struct {
			Message string `json:"message"`
		} `json:"error"`
	}
	if err := json.Unmarshal([]byte(body), &reply); err != nil {
		return body
	}
	return "RequestMalformedError: " + reply.Error.Message
}
