package ui

import (
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/ui/internal/clients"
	"github.com/a2a-cardscope/cardscope/ui/internal/findings"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/screen"
)

// header names the card, gives the verdicts and any notices, and ends in the tabs.
func (c *openCard) header(size screen.Size) []text.Line {
	const leastHeightForVerdicts = 20
	card := c.subject.Card
	report := c.subject.Report()
	paths := c.subject.Paths()
	if c.staged() {
		card = c.subject.Staged()
		report = card.Report()
		paths = nil
	}
	room := size.Width - 1 // every line below the title is indented by one cell
	var middle []text.Line
	if size.Height >= leastHeightForVerdicts {
		middle = clients.Header(report, paths, room)
	} else {
		middle = []text.Line{clients.Tallies(report)}
	}
	spare := headerRoom(size) - len(middle) - 2 // the title and the tabs take a line each
	middle = append(middle, fitNotices(c.notices(), room, spare)...)

	var corner text.Line
	if c.watching {
		corner = text.Muted("watching ")
	}
	lines := []text.Line{c.titleLine(card, size.Width)}
	lines = append(lines, text.Indent(1, middle...)...)
	return append(lines, c.tabBar(corner, alarm(c.subject.Report()), size.Width))
}

// fitNotices wraps the notices if one more line holds them all, and the header has that line to spare.
// Otherwise each keeps one line and is cut, since the rows below matter more.
func fitNotices(notices []text.Line, width, height int) []text.Line {
	wrapped := text.Wrap(notices, width)
	if len(wrapped) > min(height, len(notices)+1) {
		return notices
	}
	return wrapped
}

// notices returns the lines between the verdicts and the tabs.
func (c *openCard) notices() []text.Line {
	notices := c.practiceNotices()
	if c.staged() {
		notices = append(notices, withHint(text.Warn("! the card "+c.subject.Stage.Name), "esc", "as loaded"))
	}
	if c.subject.Edited() && c.subject.Card.Trail != nil {
		const onlyLocal = "! your edit is not on the server: these verdicts come from the card alone"
		notices = append(notices, text.Warn(onlyLocal))
	}
	if c.watchFault != nil {
		notices = append(notices, c.watchFault)
	}
	for _, notice := range c.subject.Card.Notices() {
		notices = append(notices, findings.Notice(notice))
	}
	if trail := c.subject.Trail(); servesTwoCards(trail) {
		this := text.Muted("the server gives this card to " + string(trail.Found.Generation()) + " clients")
		notices = append(notices, withHint(this, "V", "the one for "+string(trail.Other.Generation())))
	}
	return notices
}

// withHint returns a notice followed by the key that answers it.
func withHint(notice text.Line, key, meaning string) text.Line {
	return text.Join(notice, hint(key, meaning))
}

// servesTwoCards reports whether the server gives the other generation a different card.
func servesTwoCards(trail *model.Trail) bool {
	if trail == nil || trail.Other == nil || trail.Other.Card == nil {
		return false
	}
	return trail.Other.Card.Text.Content != trail.Found.Card.Text.Content
}

// tabBar draws the screens' titles, and in the corner the current screen's setting if it has one.
// When room is short, the setting gets shorter. Then titles are cut to three letters, starting from the right,
// and at last left out.
func (c *openCard) tabBar(corner, alarm text.Line, width int) text.Line {
	present := tabsOf(c.subject)
	if switcher, ok := c.screen().(screen.Switcher); ok {
		room := width - c.tabTitles(present, len(present), alarm).Width()
		for _, setting := range screen.ShorterChoices(switcher.Setting()) {
			corner = text.Join(setting, text.Space(1))
			if corner.Width() < room {
				break
			}
		}
	}
	var line text.Line
	for whole := len(present); whole >= 0; whole-- {
		line = c.tabTitles(present, whole, alarm)
		if line.Width()+corner.Width() < width {
			break
		}
	}
	return text.Spread(line, corner.Clip(max(0, width-line.Width()-1)), width)
}

// tabTitles draws the tabs, of which the first ones have their whole title.
func (c *openCard) tabTitles(present []*tab, whole int, alarm text.Line) (line text.Line) {
	// Three letters are enough only for the screens that not every card has, which come last.
	abbreviates := whole == len(present) || present[whole].missing != nil
	for i, t := range present {
		title := string(t.title)
		var label text.Line
		switch {
		case t == c.tab:
			label = text.Strong("[" + t.key + " " + title + "]").Selected()
		case i < whole:
			label = text.Join(text.Accent(t.key), text.Plain(" "+title))
		case abbreviates:
			label = text.Join(text.Accent(t.key), text.Plain(" "+title).Cut(len(" Dep")))
		default:
			label = text.Accent(t.key)
		}
		line = text.Join(line, text.Space(1), label.Presses(t.key))
		if t.title == screen.Findings && t != c.tab {
			line = text.Join(line, alarm)
		}
	}
	return line
}

// alarm is the mark of the gravest finding, unless that is only a note.
func alarm(report *check.Report) text.Line {
	if len(report.Findings) == 0 || report.Findings[0].Severity == check.Note {
		return nil
	}
	return text.Join(text.Space(1), findings.Mark(report.Findings[0].Severity))
}
