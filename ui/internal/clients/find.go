package clients

import (
	"strings"

	"github.com/a2a-cardscope/cardscope/ui/internal/screen"
)

// Find moves to a client by its name, its address, its error or the cause of that.
func (s *Screen) Find(query screen.Query, direction int) screen.Request {
	rows := s.table.rows
	return s.cursor.Find(query, direction, func(index int) bool { return rows[index].holds(query) })
}

// holds reports whether the query is part of the row's texts, or the row's whole error is part of the query.
func (r row) holds(query screen.Query) bool {
	best := r.Best()
	if query.In(r.Client.Name, string(r.Outcome), r.Error, r.Why, r.Needs, best.Error, best.Why, best.URL, r.path()) {
		return true
	}
	return r.Error != "" && strings.Contains(string(query), strings.ToLower(r.Error))
}
