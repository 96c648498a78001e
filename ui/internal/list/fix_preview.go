package list

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/screen"
)

// mostDiffs is the number of files whose diffs a preview holds.
const mostDiffs = 500

// preview returns the page that says what the fixes would do, and whose key writes them. Making it is slow.
func (s *Screen) preview(files []*fileFix) screen.Request {
	var writable []*fileFix
	var left []text.Line
	for _, file := range files {
		if file.fixedCards > 0 {
			writable = append(writable, file)
		}
		left = append(left, file.left...)
	}
	if left != nil {
		heading := text.Warn("Not fixed: " + phrase.Count(len(left), "card"))
		left = append([]text.Line{heading}, text.Indent(2, left...)...)
	}
	if writable == nil {
		return screen.Read{Title: "There is nothing to write", Lines: left}
	}
	lines := s.summaryOf(writable)
	if left != nil {
		lines = slices.Concat(lines, []text.Line{nil}, left)
	}
	for _, file := range writable {
		lines = append(lines, s.diffOf(file)...)
	}
	hint := "write " + phrase.Count(len(writable), "file")
	write := screen.Bind("s", hint, hint, func() screen.Request { return s.write(writable, 0) })
	return screen.Read{Title: "Fix " + extentOf(writable) + "?", Lines: lines, Choices: []screen.Action{write}}
}

// diffOf returns a file's section of the preview.
func (s *Screen) diffOf(file *fileFix) []text.Line {
	heading := text.Join(text.Strong(s.labelOf(file)), text.Space(2), countsOf(file.rules, "×"))
	lines := append([]text.Line{nil, heading}, file.diff...)
	if !file.wantsDiff {
		note := fmt.Sprintf("Only %d diffs are shown. Filter the list to see this one.", mostDiffs)
		lines = append(lines, text.Muted(note))
	}
	return lines
}

func (s *Screen) labelOf(file *fileFix) string {
	return labelFor(file.source.Address, s.scanner.prefix())
}

// summaryOf says what the fixes gain, which rules they mend, and what writing cannot keep.
func (s *Screen) summaryOf(files []*fileFix) []text.Line {
	var gained, rules []string
	var caveats []text.Line
	for _, file := range files {
		gained = append(gained, file.gained...)
		rules = append(rules, file.rules...)
		for _, caveat := range file.caveats {
			caveats = append(caveats, text.Warn("! "+s.labelOf(file)+": "+caveat))
		}
	}
	gains := text.Join(text.Good("Cards gained: "), countsOf(gained, "+"))
	if gained == nil {
		gains = text.Muted("No client gains a card, and none loses one.")
	}
	keys := text.Join(text.Key("s"), text.Plain(" writes the files, and "), text.Key("esc"))
	keys = text.Join(keys, text.Plain(" leaves them as they are. There is no undo."))
	mended := text.Join(text.Strong("Rules: "), countsOf(rules, "×"))
	return append([]text.Line{keys, nil, gains, mended}, caveats...)
}

// countsOf draws each name once, with a sign and how often it occurs. The commonest comes first.
func countsOf(names []string, sign string) (line text.Line) {
	counts := map[string]int{}
	for _, name := range names {
		counts[name]++
	}
	commonestFirst := func(a, b string) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) }
	for i, name := range slices.SortedFunc(maps.Keys(counts), commonestFirst) {
		if i > 0 {
			line = text.Join(line, text.Muted(", "))
		}
		line = text.Join(line, text.Plain(name), text.Muted(fmt.Sprintf(" %s%d", sign, counts[name])))
	}
	return line
}

// extentOf returns "7 findings in 3 cards".
func extentOf(files []*fileFix) string {
	var findings, cards int
	for _, file := range files {
		findings += len(file.rules)
		cards += file.fixedCards
	}
	return phrase.Count(findings, "finding") + " in " + phrase.Count(cards, "card")
}
