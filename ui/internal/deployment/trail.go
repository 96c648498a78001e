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
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
)

// noStatus stands where a request got no reply.
const noStatus = "---"

func took(elapsed time.Duration) string { return fmt.Sprintf("%d ms", elapsed.Milliseconds()) }

// askedAs says which version header a request for the card had, and why the request was made.
func askedAs(a *model.Exchange) string {
	how := "no A2A-Version"
	if a.Version != "" {
		how = "A2A-Version " + a.Version
	}
	return strings.TrimSuffix(how+", "+a.Purpose, ", ")
}

// attemptRow leaves out the origin that was typed, so that the paths have room.
func attemptRow(a *model.Exchange, trail *model.Trail) text.Line {
	status := noStatus
	if a.Status != 0 {
		status = strconv.Itoa(a.Status)
	}
	line := text.Muted("  " + status)
	switch {
	case a == trail.Found:
		line = text.Good("✓ " + strings.Replace(status, noStatus, "OK ", 1))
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
	address := text.Plain(" " + cmp.Or(strings.TrimPrefix(a.URL, origin), "/"))
	return text.Join(line, address.Pad(31), text.Plain(" "+outcome), text.Muted(" · "+askedAs(a)))
}

// attemptDetail shows a request's whole address, its redirects, and the headers and certificate of its reply.
func attemptDetail(a *model.Exchange) []text.Line {
	lines := []text.Line{text.Join(text.Plain(a.URL), text.Muted(" · "+took(a.Elapsed)+" · "+askedAs(a)))}
	for _, hop := range a.Redirects {
		lines = append(lines, text.Warn(fmt.Sprintf("→ %d %s", hop.Status, hop.To)))
	}
	if a.Miss != "" {
		lines = append(lines, text.Bad(a.Miss))
	}
	var headers text.Line
	for _, name := range slices.Sorted(maps.Keys(a.Header)) {
		headers = text.Join(headers, text.Muted(name+": "), text.Plain(phrase.Shorten(a.Header[name], 300)+"  "))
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
	about := fmt.Sprintf("%s, issued by %s, until %s ", c.Subject, c.Issuer, c.Expires.Format(time.DateOnly))
	return []text.Line{text.Join(text.Muted("certificate: "), text.Plain(about), text.Bad(c.Fault))}
}
