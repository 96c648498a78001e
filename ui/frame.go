package ui

import (
	"slices"
	"strconv"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/ui/internal/findings"
	"github.com/a2a-cardscope/cardscope/ui/internal/screen"
	"github.com/a2a-cardscope/cardscope/ui/internal/study"
	"github.com/a2a-cardscope/cardscope/ui/internal/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/theme"
)

// View always fits the terminal: Bubble Tea drops the top of a frame that is too tall.
func (a *app) View() string {
	width, height := a.size.Width, a.size.Height
	header := a.header()
	header = header[:min(len(header), max(0, height-1), max(1, height/2))]
	lines := slices.Concat(header, a.body(screen.Size{Width: width, Height: height - len(header) - 1}))
	lines = append(lines[:min(len(lines), height-1)], make([]text.Line, max(0, height-1-len(lines)))...)

	frame := make([]byte, 0, 2*width*height)
	for _, line := range lines {
		frame = append(line.Clip(width).Paint(frame, a.theme), '\n')
	}
	return string(a.footer().Clip(width).Paint(frame, a.theme))
}

func (a *app) body(size screen.Size) []text.Line {
	if a.desk == nil && a.loading != nil { // the start screen would only flash by
		return nil
	}
	return a.top().View(size)
}

var badge = text.In(theme.Badge, " cardscope ")

func (a *app) header() []text.Line {
	d, width := a.desk, a.size.Width
	switch {
	case d == nil:
		return []text.Line{text.Join(badge, text.Muted(" a terminal explorer for A2A Agent Cards"))}
	case a.touring:
		return append(a.tour.Strip(width), a.tabs(text.Muted(d.study.Name+" ")))
	}
	card, report := d.study, d.report()
	if d.staged() {
		card, report = d.shown, d.shown.Report()
	}
	description := card.Description()
	name := sourceName(card, max(width/4, width-badge.Width()-description.Width()-2))
	lines := []text.Line{text.Join(badge, text.Space(1), name, description)}
	if a.size.Height >= 28 {
		for _, verdict := range findings.Verdicts(report) {
			lines = append(lines, text.Join(text.Space(1), verdict))
		}
	} else {
		lines = append(lines, verdictsInOneLine(report, card.Card.Layout, width))
	}
	for _, notice := range a.notices() {
		lines = append(lines, text.Join(text.Space(1), notice))
	}
	return append(lines, a.tabs(nil))
}

// sourceName keeps what tells most when room is short: a URL's host, and a file's own name.
func sourceName(card *study.Study, width int) text.Line {
	switch name, runes := text.Plain(card.Name), []rune(card.Name); {
	case name.Width() <= width:
		return name
	case card.Trail != nil:
		_, address, _ := strings.Cut(strings.Replace(card.Name, model.WellKnown, "", 1), "://")
		return text.Plain(address).Clip(width)
	default:
		return text.Plain("…" + string(runes[max(0, len(runes)-max(0, width-1)):])).Clip(width)
	}
}

// verdictsInOneLine gives the room to the particulars of the newest generation that gets through.
func verdictsInOneLine(report *check.Report, layout model.Layout, width int) text.Line {
	older, newer := report.Clients[0], report.Clients[1]
	left, right := text.Join(text.Space(1), findings.Outcome(older)), text.Join(text.Space(3), findings.Outcome(newer))
	room := width - left.Width() - right.Width() - 2
	if newer.Verdict == check.Fails && (older.Verdict != check.Fails || !layout.Addresses(newer.Generation)) {
		return text.Join(left, text.Space(1), findings.Briefly(older, room), right)
	}
	return text.Join(left, right, text.Space(1), findings.Briefly(newer, room))
}

func (a *app) notices() (notices []text.Line) {
	d := a.desk
	if d.staged() {
		notices = append(notices, text.Join(text.Warn("! the card "+d.stage), text.Accent("  esc"), text.Muted(" as loaded")))
	}
	if a.watchFault != nil {
		notices = append(notices, a.watchFault)
	}
	for _, notice := range d.study.Notices() {
		notices = append(notices, text.Warn("! "+notice))
	}
	if trail := d.trail(); trail != nil && trail.Other != nil && trail.Other.Card != nil && trail.Other.Card.Text.Content != trail.Found.Card.Text.Content {
		notices = append(notices, text.Join(text.Muted("the server gives this card to "+string(trail.Found.Generation())+" clients  "),
			text.Accent("V"), text.Muted(" the one for "+string(trail.Other.Generation()))))
	}
	return notices
}

// tabs draws the screens' titles and the current one's setting, or else something to fill the corner.
func (a *app) tabs(corner text.Line) text.Line {
	d := a.desk
	if switcher, ok := d.screen().(screen.Switcher); ok {
		corner = text.Join(switcher.Setting(), text.Space(1))
	} else if corner == nil && a.stopWatching != nil {
		corner = text.Muted("watching ")
	}
	draw := func(titled screen.Tab) (line text.Line) {
		for tab := range screen.TabCount {
			switch number := strconv.Itoa(int(tab) + 1); {
			case tab == d.tab:
				line = text.Join(line, text.Strong(" ["+number+" "+tab.String()+"]"))
			case d.has(tab) && tab < titled:
				line = text.Join(line, text.Accent(" "+number), text.Plain(" "+tab.String()))
			case d.has(tab) && titled >= screen.Deployment:
				line = text.Join(line, text.Accent(" "+number), text.Plain(" "+tab.String()[:3]))
			case d.has(tab):
				line = text.Join(line, text.Accent(" "+number))
			}
			if tab == screen.Findings && tab != d.tab && !a.touring { // there it would give answers away
				line = text.Join(line, alarm(d.report()))
			}
		}
		return line
	}
	line := draw(screen.TabCount)
	for titled := screen.TabCount - 1; titled >= 0 && line.Width()+corner.Width() >= a.size.Width; titled-- {
		line = draw(titled)
	}
	return text.Spread(line, corner.Clip(max(0, a.size.Width-line.Width()-1)), a.size.Width)
}

// alarm is the mark of the gravest finding, unless that is only a note.
func alarm(report *check.Report) text.Line {
	if len(report.Findings) == 0 || report.Findings[0].Severity == check.Note {
		return nil
	}
	return text.Join(text.Space(1), findings.Mark(report.Findings[0].Severity))
}

func (a *app) footer() text.Line {
	switch {
	case a.prompt != nil:
		return a.prompt.draw(a.size.Width)
	case a.loading != nil:
		return text.Spread(text.Join(text.Accent(" "+a.spinner.View()), text.Plain(" loading "+a.loading.name)), hint("esc", "cancel"), a.size.Width)
	case a.status != nil:
		return text.Join(text.Space(1), a.status)
	}
	var legend, hints text.Line
	if marked, ok := a.top().(screen.Marked); ok && !a.touring && !a.size.Stacked() {
		legend = text.Join(text.Space(1), marked.Legend())
	}
	always := text.Join(hint("?", "help"), hint("q", "quit"))
	if len(a.overlays) > 0 {
		always = hint("q", "quit")
	} else if a.desk == nil && a.start.input.Value() != "" {
		always = text.Join(hint("esc", "clear"), hint("ctrl+c", "quit"))
	}
	actions := a.actions()
	if a.touring && len(a.overlays) == 0 {
		actions = a.tour.Actions()
	}
	for _, action := range slices.DeleteFunc(actions, func(action screen.Action) bool { return action.Hint == "" }) {
		more := hint(keyNames.Replace(action.Keys[0]), action.Hint)
		if legend.Width()+hints.Width()+more.Width()+always.Width() > a.size.Width {
			break
		}
		hints = text.Join(hints, more)
	}
	return text.Join(legend, text.Join(hints, always).Right(a.size.Width-legend.Width()))
}

func hint(key, meaning string) text.Line {
	return text.Join(text.Accent("  "+key), text.Muted(" "+meaning))
}
