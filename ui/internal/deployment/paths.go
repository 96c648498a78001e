package deployment

import (
	"slices"
	"strconv"
	"strings"

	"github.com/a2a-cardscope/cardscope/decode/probe"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/sdk"
	"github.com/a2a-cardscope/cardscope/ui/internal/clients"
	"github.com/a2a-cardscope/cardscope/ui/internal/text"
)

// A pathTable has a row for each client: where it fetches, whether it reads the card, what it picks, and its call.
type pathTable struct {
	*probe.Result
	fetched, called addressBook
	nameWidth       int
}

func newPathTable(result *probe.Result) pathTable {
	table := pathTable{Result: result}
	var fetched, called []string
	for i, client := range result.Report.SDKs {
		if fetch := result.Paths[i].Fetch; fetch != nil {
			fetched = append(fetched, abbreviated(fetch.URL))
		}
		if address := client.Best().URL; address != "" {
			called = append(called, address)
		}
		table.nameWidth = max(table.nameWidth, len(client.Client.Name))
	}
	origin := originOf(result.Survey.Trail)
	table.fetched = newAddressBook(origin, fetched)
	table.called = newAddressBook(origin, called)
	return table
}

// abbreviated writes "~" for the usual end of a card's address, which tells no two clients apart.
func abbreviated(address string) string { return strings.Replace(address, model.WellKnown, "/~", 1) }

const (
	cardWidth = len("card")
	callWidth = len("x 200")
)

// widths shares the room that the other columns leave between "fetch" and "interface".
func (t pathTable) widths(width int) (fetch, chosen int) {
	const gaps, widestFetch, widestChosen = 4, 44, 56
	room := max(0, width-t.nameWidth-cardWidth-callWidth-gaps)
	fetch = min(room*9/20, widestFetch)
	return fetch, min(room-fetch, widestChosen)
}

// columns lays out one row's cells.
func (t pathTable) columns(width int, name, fetch, card, chosen, call text.Line) text.Line {
	fetchWidth, chosenWidth := t.widths(width)
	gap := text.Space(1)
	return text.Join(
		name.Fit(t.nameWidth), gap,
		fetch.Fit(fetchWidth), gap,
		card.Fit(cardWidth), gap,
		chosen.Fit(chosenWidth), gap,
		call,
	)
}

func (t pathTable) titles(width int) text.Line {
	title := text.Muted
	return t.columns(width, title("client"), title("fetch"), title("card"), title("interface"), title("call"))
}

func (t pathTable) row(index, width int) text.Line {
	result := t.Report.SDKs[index]
	path := t.Paths[index]
	marks := clients.Marks(result, &path)
	fetchWidth, chosenWidth := t.widths(width)

	name := text.Muted(result.Client.Name)
	if result.Client.Current {
		name = text.Strong(result.Client.Name)
	}
	fetch := text.Join(marks[sdk.Fetch], text.Space(1))
	switch {
	case !path.Walked:
		fetch = text.Join(fetch, text.Muted("not walked"))
	case path.Fetch != nil:
		if marks[sdk.Parse] == nil {
			fetch = text.Join(fetch, text.Plain(status(path.Fetch)+" "))
		}
		fetch = text.Join(fetch, t.fetched.short(abbreviated(path.Fetch.URL), fetchWidth-fetch.Width()))
	}
	chosen := marks[sdk.Choose]
	if best := result.Best(); chosen != nil && best.URL == "" {
		chosen = text.Join(chosen, text.Muted(" none that it can use"))
	} else if chosen != nil {
		chosen = text.Join(chosen, text.Muted(" "+best.Binding).Clip(len(" HTTP+JSON")), text.Space(1))
		chosen = text.Join(chosen, t.called.short(best.URL, chosenWidth-chosen.Width()))
	}
	call := marks[sdk.Call]
	if call != nil && path.Call != nil {
		call = text.Join(call, text.Muted(" "+status(path.Call)))
	}
	return t.columns(width, name, fetch, text.Join(text.Space(1), marks[sdk.Parse]), chosen, call)
}

// exchanges returns the requests of one client, in order.
func (t pathTable) exchanges(index int) []*probe.Exchange {
	path := t.Paths[index]
	all := []*probe.Exchange{path.Fetch, path.Call, path.Extended}
	return slices.DeleteFunc(all, func(e *probe.Exchange) bool { return e == nil })
}

// detail says how a client fares and which whole addresses it asks. The whole detail has its requests and their replies.
func (t pathTable) detail(index int, whole bool) []text.Line {
	result := t.Report.SDKs[index]
	lines := []text.Line{clients.Summary(result, &t.Paths[index])}
	if message := result.Best().Error; message != "" {
		lines = append(lines, text.Join(text.Accent("its user sees: "), text.Bad(message)))
	}
	for _, e := range t.exchanges(index) {
		if whole {
			lines = append(lines, nil)
			lines = append(lines, exchangeLines(e)...)
		} else {
			lines = append(lines, text.Join(text.Muted(status(e)+" "), text.Plain(e.URL)))
		}
	}
	return lines
}

func status(e *probe.Exchange) string {
	if e.Status == 0 {
		return noStatus
	}
	return strconv.Itoa(e.Status)
}

// exchangeLines shows a request's purpose, the request, its reply, and how to repeat it.
func exchangeLines(e *probe.Exchange) []text.Line {
	title := text.Join(text.Strong(e.Purpose), text.Muted(" · "+took(e.Elapsed)))
	return slices.Concat(
		[]text.Line{title},
		labelled("request", e.Request),
		labelled("reply", e.Reply),
		labelled("repeat", e.Command),
	)
}

// labelled returns a value beside its label, or nothing for an empty value.
func labelled(label, value string) []text.Line {
	if value == "" {
		return nil
	}
	return []text.Line{text.Join(text.Muted("  "+label).Pad(12), text.Plain(value))}
}
