package ui

import (
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/ui/internal/analysis"
	"github.com/a2a-cardscope/cardscope/ui/internal/clients"
	"github.com/a2a-cardscope/cardscope/ui/internal/findings"
	"github.com/a2a-cardscope/cardscope/ui/internal/screen"
	"github.com/a2a-cardscope/cardscope/ui/internal/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/theme"
)

var badge = text.In(theme.Badge, " cardscope ")

// header names the card, gives the verdicts and any notices, and ends in the tabs.
func (c *openCard) header(size screen.Size) []text.Line {
	const roomForTwoVerdicts = 20 // rows
	card := c.subject.Card
	report := c.subject.Report()
	paths := c.subject.Paths()
	if c.staged() {
		card = c.subject.Staged()
		report = card.Report()
		paths = nil
	}
	description := text.Join(c.unsavedMark(), card.Description())
	name := sourceName(card, max(size.Width/4, size.Width-badge.Width()-description.Width()-2))
	lines := []text.Line{text.Join(badge, text.Space(1), name, description)}
	if size.Height >= roomForTwoVerdicts {
		lines = append(lines, text.Indent(1, clients.Header(report, paths, size.Width-1)...)...)
	} else {
		lines = append(lines, text.Join(text.Space(1), clients.Tallies(report)))
	}
	lines = append(lines, text.Indent(1, c.notices()...)...)
	var corner text.Line
	if c.watching {
		corner = text.Muted("watching ")
	}
	return append(lines, c.tabBar(corner, alarm(c.subject.Report()), size.Width))
}

func (c *openCard) unsavedMark() text.Line {
	if !c.subject.Unsaved() {
		return nil
	}
	return text.Warn(" ● unsaved")
}

// sourceName keeps what tells most when room is short: a URL's host, and a file's own name.
func sourceName(card *analysis.Analysis, width int) text.Line {
	name := text.Plain(card.Name)
	if name.Width() <= width {
		return name
	}
	_, address, isURL := strings.Cut(strings.Replace(name.String(), model.WellKnown, "", 1), "://")
	if card.Trail != nil && isURL {
		return text.Plain(address).Clip(width)
	}
	runes := []rune(name.String())
	kept := min(len(runes), max(0, width-1))
	return text.Plain("…" + string(runes[len(runes)-kept:])).Clip(width)
}

func (c *openCard) notices() (notices []text.Line) {
	notices = c.practiceNotices()
	if c.staged() {
		stage := text.Warn("! the card " + c.subject.Stage.Name)
		notices = append(notices, text.Join(stage, text.Accent("  esc"), text.Muted(" as loaded")))
	}
	if c.subject.Edited() && c.subject.Card.Trail != nil {
		notices = append(notices, text.Warn("! your edit is not on the server: these verdicts come from the card alone"))
	}
	if c.watchFault != nil {
		notices = append(notices, c.watchFault)
	}
	for _, notice := range c.subject.Card.Notices() {
		notices = append(notices, text.Warn("! "+notice))
	}
	if trail := c.subject.Trail(); servesTwoCards(trail) {
		this := text.Muted("the server gives this card to " + string(trail.Found.Generation()) + " clients  ")
		other := text.Muted(" the one for " + string(trail.Other.Generation()))
		notices = append(notices, text.Join(this, text.Accent("V"), other))
	}
	return notices
}

func servesTwoCards(trail *model.Trail) bool {
	if trail == nil || trail.Other == nil || trail.Other.Card == nil {
		return false
	}
	return trail.Other.Card.Text.Content != trail.Found.Card.Text.Content
}

// tabBar draws the screens' titles, and in the corner the current screen's setting if it has one.
// When room is short, the setting loses its label. Then titles are cut to three letters from the right,
// and at last left out.
func (c *openCard) tabBar(corner, alarm text.Line, width int) text.Line {
	present := tabsOf(c.subject)
	if switcher, ok := c.screen().(screen.Switcher); ok {
		corner = text.Join(switcher.Setting(), text.Space(1))
		if c.tabTitles(present, len(present), alarm).Width()+corner.Width() >= width {
			corner = corner[1:]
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
	abbreviates := whole == len(present) || present[whole].missing != nil // only screens that not every card has
	for i, t := range present {
		title := string(t.title)
		switch {
		case t == c.tab:
			line = text.Join(line, text.Strong(" ["+t.key+" "+title+"]"))
		case i < whole:
			line = text.Join(line, text.Accent(" "+t.key), text.Plain(" "+title))
		case abbreviates:
			line = text.Join(line, text.Accent(" "+t.key), text.Plain(" "+title[:3]))
		default:
			line = text.Join(line, text.Accent(" "+t.key))
		}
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
