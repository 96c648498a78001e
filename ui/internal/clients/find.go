package clients

import (
	"context"
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/model/sdk"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/screen"
)

// A search is the rows that a query leads to.
type search struct {
	matches []bool // by row
	// otherCard says that the rows' clients do print the error that was asked for, but not for this card.
	otherCard bool
}

// Find moves to a client by its name, its address, its error or the cause of that. The query may be a pasted error.
func (s *Screen) Find(query screen.Query, direction int) screen.Request {
	shown := s.table
	look := func(context.Context) search { return shown.search(query) }
	return screen.Compute("searching", look, func(found search) screen.Request {
		ifFound := query.Found()
		if found.otherCard {
			const otherCard = "this client prints that error, but not for this card: try cardscope explain"
			ifFound = screen.Say(text.Warn(otherCard))
		}
		return s.cursor.Seek(direction, func(index int) bool { return found.matches[index] }, ifFound, query.NotFound())
	})
}

// search tries ever looser tests, and keeps the first test that any row passes.
func (t *table) search(query screen.Query) search {
	holding := t.where(func(r row) bool { return r.holds(query) })
	if slices.Contains(holding, true) {
		return search{matches: holding}
	}
	known := sdk.Recognize(string(query))
	printing := t.where(func(r row) bool { return r.prints(known) })
	if slices.Contains(printing, true) {
		return search{matches: printing}
	}
	names := known.ClientNames()
	ableToPrint := t.where(func(r row) bool { return slices.Contains(names, r.Client.Name) })
	return search{matches: ableToPrint, otherCard: true}
}

// where reports for each row whether it passes a test.
func (t *table) where(test func(row) bool) []bool {
	passed := make([]bool, len(t.rows))
	for i, r := range t.rows {
		passed[i] = test(r)
	}
	return passed
}

// holds reports whether the query is part of the row's texts, or the row's whole error is part of the query.
func (r row) holds(query screen.Query) bool {
	best := r.Best()
	if query.In(r.Client.Name, string(r.Outcome), r.Error, r.Why, r.Needs, best.Error, best.Why, best.URL, r.path()) {
		return true
	}
	return r.Error != "" && strings.Contains(string(query), strings.ToLower(r.Error))
}

// prints reports whether the row's error is one of the known ones, whatever names and addresses it is filled with.
func (r row) prints(known sdk.KnownErrors) bool {
	return slices.ContainsFunc(sdk.Recognize(r.Error), func(own sdk.KnownError) bool {
		return slices.ContainsFunc(known, func(asked sdk.KnownError) bool {
			return asked.Message == own.Message && slices.Contains(asked.Clients, r.Client)
		})
	})
}
