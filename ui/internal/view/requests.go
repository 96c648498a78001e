package view

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/model/sdk"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/action"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/table"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
)

// deploymentRows returns what each interface was seen to speak, and every request that was made.
func (c Clients) deploymentRows() (rows []table.Row) {
	var interfaces, requests []table.Row
	for _, i := range c.Trail.Interfaces {
		interfaces = append(interfaces, interfaceRow(i))
	}
	if interfaces != nil {
		const few = 4
		group := c.group(
			"interfaces",
			"what the agent speaks at "+phrase.Count(len(interfaces), "interface"),
			interfaces,
		)
		if len(interfaces) <= few {
			group.Is.Opens = table.Always
		}
		rows = append(rows, group)
	}
	for _, exchange := range c.Trail.Exchanges {
		requests = append(requests, c.requestRow(exchange))
	}
	return append(rows, c.group("requests", phrase.Count(len(requests), "request"), requests))
}

// interfaceRow sets the versions that an interface answered in beside its address.
// Not speaking a version is a fault only if the card claims it.
func interfaceRow(i model.Interface) *table.Entry {
	var speaks, detail []text.Line
	for _, answer := range i.Answers {
		mark := NotTried
		switch {
		case answer.Speaks == model.Yes:
			mark = Works
		case answer.Speaks == model.Unsure:
			mark = Unconfirmed
		case answer.Speaks == model.No && i.Claims(answer.Generation):
			mark = Fails
		}
		speaks = append(speaks, Marked(mark, string(answer.Generation)))
		if answer.Why != "" {
			detail = append(detail, text.Labelled(string(answer.Generation), answer.Why))
		}
	}
	if i.Skip != "" {
		detail = append(detail, text.Warn("It was not asked: "+i.Skip+"."))
	}
	address := text.Join(text.Muted(bindingName(i.Binding)+" "), text.Plain(i.Shown))
	if i.Tenant != "" {
		address = text.Join(address, text.Muted(" for the tenant "+phrase.Quote(i.Tenant)))
	}
	entry := table.Across(text.JoinWith(text.Space(2), speaks...), address)
	detail = append(detail, text.Labelled("the card declares", strings.Join(i.Declared, " and ")))
	entry.About = table.Focus{Path: i.Path, Topic: "probing", Detail: detail}
	return entry
}

func (c Clients) requestRow(e *model.Exchange) *table.Entry {
	status := "---"
	if e.Status != 0 {
		status = strconv.Itoa(e.Status)
	}
	lines := Exchange(e)
	entry := &table.Entry{
		Columns: []table.Cell{
			{Label: text.Muted(status), Text: text.Join(text.Plain(purpose(e)), text.Muted("  "+e.URL))},
		},
		About: table.Focus{
			Topic:  "probing",
			Detail: lines[1:],
			Value:  func() string { return cmp.Or(e.Command, e.URL) },
		},
	}
	if c.ForRequest != nil {
		entry.About.Actions = c.ForRequest(e)
	}
	entry.About.Actions = append(entry.About.Actions, c.replyActions(e)...)
	page := action.Read{Title: e.URL, Lines: lines}
	entry.About.Actions = append(entry.About.Actions, action.Open.Does("", page).Hinted("show"))
	return entry
}

// purpose says why a request was made.
func purpose(e *model.Exchange) string {
	switch {
	case e.Purpose != "":
		return e.Purpose
	case e.Version == "":
		return "the card, without A2A-Version"
	}
	return "the card, with A2A-Version " + e.Version
}

// Exchange shows a request's purpose, the request, its reply, and how to repeat it.
func Exchange(e *model.Exchange) []text.Line {
	const labelWidth, longestHeader = 15, 300
	lines := []text.Line{
		text.Join(text.Strong(purpose(e)), text.Muted(fmt.Sprintf(" · %d ms", e.Elapsed.Milliseconds()))),
	}
	add := func(label, value string) {
		if value != "" {
			lines = append(lines, text.Join(text.Muted("  "+label+" ").Pad(labelWidth), text.Plain(value)))
		}
	}
	add("request", cmp.Or(e.Request, e.URL))
	for _, hop := range e.Redirects {
		add("redirect", fmt.Sprintf("%d %s", hop.Status, hop.To))
	}
	add("reply", e.Reply)
	if e.Heard != nil {
		add("answer", e.Heard.Answer)
	}
	add("no card", e.Miss)
	for _, name := range slices.Sorted(maps.Keys(e.Header)) {
		add("header", name+": "+phrase.Shorten(e.Header[name], longestHeader))
	}
	if c := e.Certificate; c != nil {
		until := c.Expires.Format(time.DateOnly)
		add("certificate", fmt.Sprintf("%s, issued by %s, until %s %s", c.Subject, c.Issuer, until, c.Fault))
	}
	add("repeat", e.Command)
	return lines
}

// exchangeActions offers the requests that were made for some clients. Where one was a message, enter opens its reply.
func (c Clients) exchangeActions(alike []sdk.Result, names string) (actions []action.Action) {
	var exchanges []*model.Exchange
	var telling *sdk.Answer // the first that failed, or else the first
	for _, result := range alike {
		exchanges = append(exchanges, result.Fetched, result.Called, result.Extended)
		for _, answer := range []*sdk.Answer{result.Best().Send, result.Best().Stream} {
			if answer == nil || answer.Sent == nil {
				continue
			}
			exchanges = append(exchanges, answer.Sent)
			if telling == nil || answer.Failed() && !telling.Failed() {
				telling = answer
			}
		}
	}
	var lines []text.Line
	for i, exchange := range exchanges {
		if exchange != nil && !slices.Contains(exchanges[:i], exchange) {
			lines = slices.Concat(lines, Exchange(exchange), []text.Line{nil})
		}
	}
	if lines == nil {
		return nil
	}
	page := action.Read{Title: "The requests of " + names, Lines: lines}
	if telling != nil {
		actions = c.replyActions(telling.Sent)
	}
	if actions != nil {
		return append(actions, action.Named("Show the requests", page))
	}
	return []action.Action{action.Open.Does("Show the requests", page).Hinted("requests")}
}

// replyActions offers the events of the reply to a message. Enter opens the first with a flaw, or else the last.
func (c Clients) replyActions(sent *model.Exchange) []action.Action {
	const mostListed = 50
	if c.OpenReply == nil || sent.Heard == nil || len(sent.Heard.Events) == 0 {
		return nil
	}
	events := sent.Heard.Events
	name := "the reply to " + sent.Purpose
	telling := model.Flaw{Event: events[len(events)-1]}
	if i := slices.IndexFunc(sent.Heard.Flaws, func(f model.Flaw) bool { return f.Event != nil }); i >= 0 {
		telling = sent.Heard.Flaws[i]
	}
	open := c.OpenReply(name, telling.Event, telling.Path)
	actions := []action.Action{action.Open.Does("Open the reply", open).Hinted("the reply")}
	if len(events) > 1 {
		prompt := action.Prompt{Question: "Which event?"}
		for i, event := range events[:min(len(events), mostListed)] {
			label := fmt.Sprintf("event %d", i+1)
			prompt.Choices = append(
				prompt.Choices,
				action.Option(label, event.Root.Name, c.OpenReply(label+" of "+name, event, "")),
			)
		}
		actions = append(actions, action.Named("Open another event of the stream", prompt))
	}
	return actions
}
