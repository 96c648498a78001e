package sourcescreen

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/ui/internal/findings"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
)

// draw returns a row after the cursor's column: its margin, its text and, if there is room, its finding's rule.
func (l layout) draw(index, width int) text.Line {
	worst := worstOf(l.remarksIn(l.bounds(index)))
	mark := text.Space(1)
	if worst != nil {
		mark = findings.Mark(worst.Severity)
	}
	number := l.number(index).Right(l.numberWidth + 1)
	line := text.Join(mark, number, text.Muted(" │ "), l.coloured(index))
	if worst == nil {
		return line
	}
	rule := text.Join(text.Space(2), mark, text.Muted(" "+worst.Rule))
	if line.Width()+rule.Width() > width {
		return line
	}
	return text.Join(line, rule.Right(width-line.Width()))
}

// number returns a row's line number, with its column if the text is minified. A row that is wrapped has none.
func (l layout) number(index int) text.Line {
	r := l.rows[index]
	if r.wrapped {
		return nil
	}
	at := l.text.Position(int(r.start))
	if l.minified {
		return text.Muted(fmt.Sprintf("%d:%d", at.Line, at.Column))
	}
	return text.Muted(strconv.Itoa(at.Line))
}

// coloured returns a row's text, with each run of bytes in its tone.
func (l layout) coloured(index int) text.Line {
	start, end := l.bounds(index)
	end = start + len(strings.TrimRight(l.content[start:end], " \t\r\n"))
	line := text.Space(int(l.rows[index].indent))
	for start < end {
		tone := l.tones[start]
		stop := start + 1
		for stop < end && l.tones[stop] == tone && !l.gapAfter(stop-1) {
			stop++
		}
		run := strings.ReplaceAll(l.content[start:stop], "\t", tab)
		if l.gapAfter(stop - 1) {
			run += " "
		}
		line = append(line, text.In(tone, run)...)
		start = stop
	}
	return line
}

// worstOf returns the first of the most severe findings, or nil if there are none.
func worstOf(remarks []remark) *check.Finding {
	if len(remarks) == 0 {
		return nil
	}
	return slices.MinFunc(remarks, worseFirst).finding
}

var ranks = map[check.Severity]int{check.Error: 0, check.Warning: 1, check.Note: 2}

func worseFirst(a, b remark) int {
	return cmp.Compare(ranks[a.finding.Severity], ranks[b.finding.Severity])
}

// detail tells the findings of a row or, if it has none, those of the line of which it is a part.
func (l layout) detail(index int) []text.Line {
	const mostFindings = 50
	remarks := l.remarksIn(l.bounds(index))
	if len(remarks) == 0 {
		remarks = l.remarksIn(l.lineBounds(index))
	}
	if len(remarks) == 0 {
		return []text.Line{l.withoutFinding()}
	}
	shown := slices.Clone(remarks[:min(len(remarks), mostFindings)])
	slices.SortStableFunc(shown, worseFirst)
	var lines []text.Line
	for _, r := range shown {
		lines = append(lines, text.Join(findings.Mark(r.finding.Severity), text.Plain(" "+r.finding.Message)))
		if r.finding.Fix != "" {
			lines = append(lines, text.Join(text.Accent("  fix: "), text.Plain(r.finding.Fix)))
		}
	}
	if left := len(remarks) - len(shown); left > 0 {
		lines = append(lines, text.Muted("and "+phrase.Count(left, "more finding")))
	}
	return lines
}

// withoutFinding is the detail of a line that has no finding.
func (l layout) withoutFinding() text.Line {
	if len(l.remarks) == 0 {
		return text.Muted("No line has a finding.")
	}
	return text.Muted("This line has no finding. Other lines have " + phrase.Count(len(l.remarks), "finding") + ".")
}
