package text

import (
	"slices"
	"strings"
)

// A Target is what a click on some text does. It travels with the text when lines are joined, cut and
// wrapped, so no screen has to work out what lies at a position. The zero Target does nothing.
type Target struct {
	// Select moves a cursor to the row that the text is in, and reports whether it was there already. It may be nil.
	Select func() (wasSelected bool)
	// Key is pressed after Select, and is named as Bubble Tea names it. It may be empty.
	Key string
}

// Presses returns the line as a button for a key. Inside a row, such as on a fold's mark, the row is selected first.
func (l Line) Presses(key string) Line {
	target := &Target{Key: key}
	l = slices.Clone(l)
	for i := range l {
		l[i].target = target
	}
	return l
}

// Selects returns the line as a row that a click selects. Buttons inside the line keep their keys.
func (l Line) Selects(selectRow func() (wasSelected bool)) Line {
	row := &Target{Select: selectRow}
	l = slices.Clone(l)
	for i, r := range l {
		if r.target == nil {
			l[i].target = row
		} else {
			l[i].target = &Target{Select: selectRow, Key: r.target.Key}
		}
	}
	return l
}

// TargetAt returns what a click on a column does. The blank room after a row belongs to that row.
func (l Line) TargetAt(column int) Target {
	var last Target
	for _, r := range l {
		last = Target{}
		if r.target != nil {
			last = *r.target
		}
		if column < int(r.width) {
			return last
		}
		column -= int(r.width)
	}
	return Target{Select: last.Select}
}

var keyLabels = strings.NewReplacer("pgup", "PgUp", "pgdown", "PgDn", "up", "↑", "down", "↓", "left", "←", "right", "→")

// KeyLabel turns Bubble Tea's names of keys into what the user reads, such as "↑" for "up".
func KeyLabel(keys string) string { return keyLabels.Replace(keys) }

// Key returns the label of a key, as a button for that key.
func Key(key string) Line { return Accent(KeyLabel(key)).Presses(key) }

// Hint returns a key and a word or two for what it does, as a button for that key.
func Hint(key, meaning string) Line { return Join(Key(key), Muted(" "+meaning)).Presses(key) }
