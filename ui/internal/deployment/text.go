// Package deployment shows what a card claims beside what the agent does, on the Deployment screen and as text.
package deployment

import (
	"cmp"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/ui/internal/findings"
	"github.com/a2a-cardscope/cardscope/ui/internal/text"
)

func took(elapsed time.Duration) string { return fmt.Sprintf("%d ms", elapsed.Milliseconds()) }

func askedAs(a *model.Attempt) string {
	how := "no A2A-Version"
	if a.Version != "" {
		how = "A2A-Version " + a.Version
	}
	return strings.TrimSuffix(how+", "+a.Purpose, ", ")
}

// attemptRow leaves out the origin that was typed, so that the paths have room.
func attemptRow(a *model.Attempt, trail *model.Trail) text.Line {
	status := "---"
	if a.Status != 0 {
		status = strconv.Itoa(a.Status)
	}
	line := text.Muted("  " + status)
	switch {
	case a == trail.Found:
		line = text.Good("✓ " + strings.Replace(status, "---", "OK ", 1))
	case a.Card != nil:
		line = text.Good("  " + status)
	}
	origin := ""
	if typed, err := url.Parse(trail.Typed); err == nil {
		origin = typed.Scheme + "://" + typed.Host
	}
	outcome := a.Miss
	if a.Card != nil {
		outcome = string(a.Card.Layout) + " card"
	}
	return text.Join(line, text.Plain(" "+cmp.Or(strings.TrimPrefix(a.URL, origin), "/")).Pad(31), text.Plain(" "+outcome), text.Muted(" · "+askedAs(a)))
}

func attemptDetail(a *model.Attempt) []text.Line {
	lines := []text.Line{text.Join(text.Plain(a.URL), text.Muted(" · "+took(a.Elapsed)+" · "+askedAs(a)))}
	for _, hop := range a.Redirects {
		lines = append(lines, text.Warn(fmt.Sprintf("→ %d %s", hop.Status, hop.To)))
	}
	if a.Miss != "" {
		lines = append(lines, text.Bad(a.Miss))
	}
	var headers text.Line
	for _, name := range slices.Sorted(maps.Keys(a.Header)) {
		headers = text.Join(headers, text.Muted(name+": "), text.Plain(model.Shorten(a.Header[name], 300)+"  "))
	}
	if headers != nil {
		lines = append(lines, headers)
	}
	return append(lines, certificateLines(a.Certificate)...)
}

func certificateLines(c *model.Certificate) []text.Line {
	if c == nil {
		return nil
	}
	line := text.Join(text.Muted("certificate: "), text.Plain(fmt.Sprintf("%s, issued by %s, until %s ", c.Subject, c.Issuer, c.Expires.Format(time.DateOnly))))
	return []text.Line{text.Join(line, text.Bad(c.Fault))}
}

func lookupRow(l model.Lookup) text.Line {
	if l.Attempt.Card == nil {
		return text.Join(text.Bad("✗ "+l.Clients+" miss it"), text.Muted(" · "+l.Attempt.URL))
	}
	return text.Join(text.Good("✓ "), text.Plain(l.Clients+" find a card"), text.Muted(" · "+l.Attempt.URL))
}

var columnTitles = text.Muted(fmt.Sprintf("%-10s%-11s%-11s%-11s%s", "declares", "0.3", "1.0", "binding", "address"))

func speech(i model.Interface, a model.Answer, waiting string) text.Line {
	switch {
	case a.Speaks == "":
		return text.Muted(waiting)
	case a.Speaks == model.Yes:
		return text.Good("✓ yes")
	case a.Speaks == model.Unsure:
		return text.Warn("? unknown")
	case i.Claims(a.Generation):
		return text.Bad("✗ no")
	}
	return text.Muted("  no")
}

func interfaceRow(i model.Interface, waiting string) text.Line {
	line := text.Join(text.Plain(strings.Join(i.Declared, " ")).Fit(9), text.Space(1), speech(i, i.Answers[0], waiting).Pad(11), speech(i, i.Answers[1], waiting).Pad(11),
		text.Plain(i.Binding).Fit(10), text.Plain(" "+model.Shorten(i.Shown, 300)))
	if i.Tenant != "" {
		line = text.Join(line, text.Muted(" tenant "+model.Quote(i.Tenant)))
	}
	return line
}

func reason(i model.Interface, a model.Answer) text.Line {
	return text.Join(text.Strong(string(a.Generation)+" "), speech(i, a, ""), text.Plain(": "+a.Why))
}

// exchange shows a request, its reply, and how to repeat it.
func exchange(a model.Answer) (lines []text.Line) {
	for _, part := range [][2]string{{"request", a.Request}, {"redirect", a.Redirect}, {"reply", a.Reply}, {"challenge", a.Challenge}, {"repeat", a.Command}} {
		if part[1] != "" {
			lines = append(lines, text.Join(text.Muted("  "+part[0]).Pad(12), text.Plain(part[1])))
		}
	}
	return append(lines, certificateLines(a.Certificate)...)
}

// Text tells a whole probe, below its verdicts.
func Text(survey *model.Survey, interfaces []model.Interface, report *check.Report) []text.Line {
	trail := survey.Trail
	lines := []text.Line{nil, text.Strong("How the card was found, from " + trail.Typed)}
	indent := func(width int, more ...text.Line) { lines = append(lines, text.Indent(width, more...)...) }
	for _, a := range trail.Attempts {
		indent(2, text.Join(attemptRow(a, trail), text.Muted(" · "+took(a.Elapsed))))
		if a == trail.Found || len(a.Redirects) > 0 {
			indent(8, attemptDetail(a)[1:]...)
		}
	}
	for _, l := range survey.Lookups {
		indent(2, lookupRow(l))
	}
	lines = append(lines, nil, text.Strong("Declared against observed"))
	indent(2, columnTitles)
	for _, i := range interfaces {
		indent(2, interfaceRow(i, ""))
	}
	for _, i := range interfaces {
		if i.Skip != "" {
			continue
		}
		lines = append(lines, nil, text.Strong(i.Binding+" "+i.Shown))
		for _, a := range i.Answers {
			indent(2, text.Join(reason(i, a), text.Muted(" · "+took(a.Elapsed))))
			indent(2, exchange(a)...)
		}
	}
	lines = append(append(lines, nil), findings.Text(trail.Found.URL, report.Findings)...)
	return append(lines, findings.Tally(report.Count))
}
