package bytesscreen

import (
	"context"
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/analysis"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/screen"
)

// An encoding is a card's bytes as one side writes them. Its table never changes, so jobs can read it.
type encoding struct {
	card   *analysis.Analysis
	writer int          // the side whose definition encodes a JSON card
	table  *table       // nil with a fault
	fault  *screen.Page // says why there are no bytes
}

// encode writes a card under one side's definition. It is slow for a big card.
func encode(card *analysis.Analysis, writer int) encoding {
	e := encoding{card: card, writer: writer}
	readings, err := card.Wire(writer)
	if err != nil {
		e.fault = screen.NewPage("No bytes", text.Error(err))
		return e
	}
	e.table = newTable(readings, card.Card.Wire == nil)
	return e
}

// asWritten returns the encoding under the card's own definition, which the other screens' offsets refer to.
func (e encoding) asWritten() encoding {
	if own := e.card.Writer(); e.writer != own {
		return encode(e.card, own)
	}
	return e
}

func (e encoding) rowCount() int {
	if e.table == nil {
		return 0
	}
	return len(e.table.starts)
}

// failure returns the byte at which a side gives up. If both do, it is the second side's.
func (e encoding) failure() (offset int, fails bool) {
	if e.table == nil {
		return 0, false
	}
	for _, reading := range slices.Backward(e.table.readings[:]) {
		if problem := reading.Failure(); problem != nil {
			return problem.Offset, true
		}
	}
	return 0, false
}

// rowAt returns the row that holds a byte.
func (e encoding) rowAt(offset int) int {
	if e.table == nil {
		return 0
	}
	return e.table.rowAt(offset)
}

// writtenNode returns what a row's bytes are to the side that wrote them, or nil.
func (e encoding) writtenNode(row int) *model.Node {
	writer := e.table.readings[0].Wire.Writer
	side := max(0, slices.Index(e.card.Pair[:], writer)) // A third definition may have written binary input.
	return e.table.span(row, side).Node
}

// rowOf returns the first row of the value at a JSON Pointer, or of its nearest ancestor that has bytes.
func (e encoding) rowOf(ctx context.Context, path string) int {
	wanted := strings.Split(path, "/")
	nearest := 0
	mostShared := 1 // every pointer starts at the root
	for row := 0; row < e.rowCount() && mostShared < len(wanted) && ctx.Err() == nil; row++ {
		node := e.writtenNode(row)
		if node == nil {
			continue
		}
		shared := sharedTokens(wanted, strings.Split(node.Path(), "/"))
		if shared > mostShared {
			nearest = row
			mostShared = shared
		}
	}
	return nearest
}

// sharedTokens counts the tokens that two paths start with alike.
func sharedTokens(a, b []string) int {
	count := 0
	for count < min(len(a), len(b)) && a[count] == b[count] {
		count++
	}
	return count
}
