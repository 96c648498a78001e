package deployment

import (
	"slices"

	"github.com/a2a-cardscope/cardscope/decode/probe"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/sdk"
	"github.com/a2a-cardscope/cardscope/ui/internal/clients"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
)

// A pathTable has a row for each client: where it fetches, whether it reads the card, what it picks, and its call.
type pathTable struct {
	*probe.Result
	fetched, called shortener
	// These are the widths at which the columns cut nothing.
	nameWidth, fetchWidth, choiceWidth int
}

// newPathTable measures the columns, so that every row can be drawn by itself.
func newPathTable(result *probe.Result) pathTable {
	table := pathTable{Result: result}
	var fetched, called []string
	for i, client := range result.Report.SDKs {
		if fetch := result.Report.SDKs[i].Fetched; fetch != nil {
			fetched = append(fetched, fetch.URL)
		}
		if address := client.Best().URL; address != "" {
			called = append(called, address)
		}
		table.nameWidth = max(table.nameWidth, len(client.Client.Name))
	}
	origin := originOf(result.Trail)
	table.fetched = newShortener(origin, fetched)
	table.called = newShortener(origin, called)
	table.fetchWidth = len(sdk.Fetch)
	table.choiceWidth = len(sdk.Choose)
	for index := range result.Report.SDKs {
		table.fetchWidth = max(table.fetchWidth, table.fetchCell(index, searchWidth).Width())
		table.choiceWidth = max(table.choiceWidth, table.choiceCell(index, searchWidth).Width())
	}
	return table
}

const (
	parseWidth = len(sdk.Parse)
	callWidth  = len("x 200")
	columnGap  = 2
)

// widths shares the room that the other columns leave between the two columns of addresses.
// Each gets what it needs. If they do not both fit, each can count on half of the room.
func (t pathTable) widths(width int) (fetch, choice int) {
	const gaps = 4 * columnGap
	room := max(0, width-t.nameWidth-parseWidth-callWidth-gaps)
	fetch = min(t.fetchWidth, max(room/2, room-t.choiceWidth))
	return fetch, min(t.choiceWidth, room-fetch)
}

// columns lays out one row's cells.
func (t pathTable) columns(width int, name, fetch, parse, choice, call text.Line) text.Line {
	fetchWidth, choiceWidth := t.widths(width)
	gap := text.Space(columnGap)
	return text.Join(
		name.Fit(t.nameWidth), gap,
		fetch.Fit(fetchWidth), gap,
		parse.Fit(parseWidth), gap,
		choice.Fit(choiceWidth), gap,
		call,
	)
}

// titles names the columns after the stages, as the Clients screen does.
func (t pathTable) titles(width int) text.Line {
	title := func(stage sdk.Stage) text.Line { return text.Muted(string(stage)) }
	client := text.Muted("client")
	return t.columns(width, client, title(sdk.Fetch), title(sdk.Parse), title(sdk.Choose), title(sdk.Call))
}

// row draws one client's path in a width.
func (t pathTable) row(index, width int) text.Line {
	client := t.Report.SDKs[index].Client
	name := text.Muted(client.Name)
	if client.Current {
		name = text.Strong(client.Name)
	}
	marks := t.marks(index)
	parse := text.Join(text.Space(parseWidth/2), marks[sdk.Parse])
	call := marks[sdk.Call]
	if exchange := t.Report.SDKs[index].Called; call != nil && exchange != nil {
		call = text.Join(call, text.Muted(" "+status(exchange)))
	}
	fetchWidth, choiceWidth := t.widths(width)
	fetch := t.fetchCell(index, fetchWidth)
	choice := t.choiceCell(index, choiceWidth)
	line := t.columns(width, name, fetch, parse, choice, call.Pad(callWidth))
	return text.Join(line, t.reasonCell(index, width-line.Width()))
}

// reasonCell uses any room after the columns to say why a client stops, since a call can fail with the status 200.
func (t pathTable) reasonCell(index, width int) text.Line {
	const narrowest = 24
	best := t.Report.SDKs[index].Best()
	if width < narrowest || best.Outcome.Through() {
		return nil
	}
	return text.Join(text.Space(columnGap), clients.Reason(best, width-columnGap)).Clip(width)
}

// marks returns a client's mark for each stage that it reaches.
func (t pathTable) marks(index int) map[sdk.Stage]text.Line {
	return clients.Marks(t.Report.SDKs[index], &t.Report.SDKs[index])
}

// fetchCell shows where a client looks for the card. If the client finds none there, it adds the reply's status.
func (t pathTable) fetchCell(index, width int) text.Line {
	path := t.Report.SDKs[index]
	marks := t.marks(index)
	cell := text.Join(marks[sdk.Fetch], text.Space(1))
	if !path.Client.Walked() {
		return text.Join(cell, text.Muted("not walked"))
	}
	if path.Fetched == nil {
		return cell
	}
	if marks[sdk.Parse] == nil {
		cell = text.Join(cell, text.Plain(status(path.Fetched)+" "))
	}
	return text.Join(cell, t.fetched.short(path.Fetched.URL, width-cell.Width()))
}

// choiceCell shows the interface that a client chooses. It is empty if the client stops before it can choose.
func (t pathTable) choiceCell(index, width int) text.Line {
	mark := t.marks(index)[sdk.Choose]
	if mark == nil {
		return nil
	}
	best := t.Report.SDKs[index].Best()
	if best.URL == "" {
		return text.Join(mark, text.Muted(" none that it can use"))
	}
	binding := text.Muted(" " + best.Binding).Clip(len(" HTTP+JSON"))
	cell := text.Join(mark, binding, text.Space(1))
	return text.Join(cell, t.called.short(best.URL, width-cell.Width()))
}

// exchanges returns the requests of one client, in order.
func (t pathTable) exchanges(index int) []*model.Exchange {
	path := t.Report.SDKs[index]
	all := []*model.Exchange{path.Fetched, path.Called, path.Extended}
	return slices.DeleteFunc(all, func(e *model.Exchange) bool { return e == nil })
}

// detail says how a client fares and which whole addresses it asks.
// The whole detail has the client's requests and their replies.
func (t pathTable) detail(index int, whole bool) []text.Line {
	result := t.Report.SDKs[index]
	lines := []text.Line{clients.Summary(result, &t.Report.SDKs[index])}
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
