package report

import (
	"errors"
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/a2a-cardscope/cardscope/decode/probe"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

type probeJSON struct {
	Source     string          `json:"source"`
	CardURL    string          `json:"cardUrl"`
	Clients    verdictsJSON    `json:"clients"`
	SDKs       []sdkJSON       `json:"sdks"`
	Attempts   []attemptJSON   `json:"attempts"`
	Interfaces []interfaceJSON `json:"interfaces"`
	Findings   []findingJSON   `json:"findings"`
	Requests   []requestJSON   `json:"requests"`
	NotTested  []string        `json:"notTested"`
}

type probeFailureJSON struct {
	Source  string   `json:"source"`
	Error   string   `json:"error"`
	Details []string `json:"details"`
	Hint    string   `json:"hint,omitzero"`
}

type attemptJSON struct {
	URL          string            `json:"url"`
	Status       int               `json:"status"`
	Version      string            `json:"a2aVersion"`
	Purpose      string            `json:"purpose,omitempty"`
	Redirects    []string          `json:"redirects"`
	Headers      map[string]string `json:"headers"`
	Milliseconds int64             `json:"milliseconds"`
	Miss         string            `json:"miss,omitempty"`
}

type interfaceJSON struct {
	URL       string                             `json:"url"`
	Binding   string                             `json:"binding"`
	Tenant    string                             `json:"tenant,omitempty"`
	Declared  []string                           `json:"declared"`
	Speaks    map[schema.Generation]model.Speech `json:"speaks"`
	Exchanges map[schema.Generation]lookupJSON   `json:"exchanges"`
}

type lookupJSON struct {
	Why     string `json:"why"`
	Request string `json:"request,omitempty"`
	Reply   string `json:"reply,omitempty"`
	Command string `json:"command,omitempty"`
}

type requestJSON struct {
	Purpose      string `json:"purpose"`
	URL          string `json:"url"`
	Request      string `json:"request"`
	Status       int    `json:"status"`
	Reply        string `json:"reply"`
	Answer       string `json:"answer,omitzero"` // to a message
	Command      string `json:"command,omitzero"`
	Milliseconds int64  `json:"milliseconds"`
}

// A pathJSON holds indexes into a probe's requests.
type pathJSON struct {
	Fetch    *int `json:"fetch,omitzero"`
	Call     *int `json:"call,omitzero"`
	Extended *int `json:"extended,omitzero"`
	Send     *int `json:"send,omitzero"`
	Stream   *int `json:"stream,omitzero"`
}

// ProbeJSON prints a probe for a program, on one line if it is one of several.
func (p *Printer) ProbeJSON(source string, result *probe.Result, oneLine bool) {
	trail := result.Trail
	out := probeJSON{
		Source:    source,
		CardURL:   trail.Found.URL,
		Clients:   verdictsOf(result.Report),
		SDKs:      walkedSDKsOf(result),
		Findings:  findingsOf(result.Report),
		NotTested: result.NotTested,
	}
	for _, declared := range trail.Interfaces {
		out.Interfaces = append(out.Interfaces, interfaceOf(declared))
	}
	for _, exchange := range trail.Exchanges {
		if exchange.AsksForCard() {
			out.Attempts = append(out.Attempts, attemptOf(exchange))
		}
		out.Requests = append(out.Requests, requestOf(exchange))
	}
	if oneLine {
		printJSONLine(p, out)
	} else {
		printJSON(p, out)
	}
}

// ProbeFailureJSON prints the line for one of several URLs that could not be probed.
func (p *Printer) ProbeFailureJSON(source string, err error) {
	out := probeFailureJSON{Source: source, Error: err.Error()}
	if failure, ok := errors.AsType[*model.Error](err); ok {
		out.Error = failure.Message
		out.Details = failure.Details
		out.Hint = failure.Hint
	}
	printJSONLine(p, out)
}

func printJSONLine[T document](p *Printer, value T) {
	line := jsontext.Value(marshal(value, ""))
	_ = line.Compact() // marshal writes valid JSON
	p.Raw(append(line, '\n'))
}

// walkedSDKsOf returns what each client does, with the requests that the probe made in its place.
func walkedSDKsOf(result *probe.Result) []sdkJSON {
	indexOf := func(exchange *model.Exchange) *int {
		if index := slices.Index(result.Trail.Exchanges, exchange); index >= 0 {
			return &index
		}
		return nil
	}
	all := sdksOf(result.Report)
	for i, walk := range result.Report.SDKs {
		all[i].Walked = new(walk.Client.Walked())
		all[i].Requests = pathJSON{
			Fetch:    indexOf(walk.Fetched),
			Call:     indexOf(walk.Called),
			Extended: indexOf(walk.Extended),
		}
		if send := walk.Best().Send; send != nil {
			all[i].Send = &answerJSON{send.Hearing, send.Error}
			all[i].Requests.Send = indexOf(send.Sent)
		}
		if stream := walk.Best().Stream; stream != nil {
			all[i].Stream = &answerJSON{stream.Hearing, stream.Error}
			all[i].Requests.Stream = indexOf(stream.Sent)
		}
	}
	return all
}

func attemptOf(attempt *model.Exchange) attemptJSON {
	out := attemptJSON{
		URL:          attempt.URL,
		Status:       attempt.Status,
		Version:      attempt.Version,
		Purpose:      attempt.Purpose,
		Headers:      attempt.Header,
		Milliseconds: attempt.Elapsed.Milliseconds(),
		Miss:         attempt.Miss,
	}
	for _, hop := range attempt.Redirects {
		out.Redirects = append(out.Redirects, hop.To)
	}
	return out
}

func interfaceOf(declared model.Interface) interfaceJSON {
	out := interfaceJSON{
		URL:       declared.Shown,
		Binding:   declared.Binding,
		Tenant:    declared.Tenant,
		Declared:  declared.Declared,
		Speaks:    map[schema.Generation]model.Speech{},
		Exchanges: map[schema.Generation]lookupJSON{},
	}
	for _, a := range declared.Answers {
		out.Speaks[a.Generation] = a.Speaks
		out.Exchanges[a.Generation] = lookupJSON{Why: a.Why, Request: a.Request, Reply: a.Reply, Command: a.Command}
	}
	return out
}

func requestOf(exchange *model.Exchange) requestJSON {
	out := requestJSON{
		Purpose:      exchange.Purpose,
		URL:          exchange.URL,
		Request:      exchange.Request,
		Status:       exchange.Status,
		Reply:        exchange.Reply,
		Command:      exchange.Command,
		Milliseconds: exchange.Elapsed.Milliseconds(),
	}
	if exchange.Heard != nil {
		out.Answer = exchange.Heard.Answer
	}
	return out
}
