package deployment

import (
	"fmt"
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
)

// columnTitles stands over the rows that [interfaceRow] draws.
var columnTitles = text.Muted(fmt.Sprintf("%-10s%-11s%-11s%-11s%s", "declares", "0.3", "1.0", "binding", "address"))

// answerCell says whether an interface speaks a generation. A "no" is a fault only if the card claims otherwise.
func answerCell(i model.Interface, a model.Answer, waiting string) text.Line {
	switch {
	case a.Speaks == "":
		return text.Muted(waiting)
	case a.Speaks == model.Yes:
		return text.Good("✓ yes")
	case a.Speaks == model.Unsure:
		return text.Accent("? unknown")
	case i.Claims(a.Generation):
		return text.Bad("✗ no")
	}
	return text.Muted("  no")
}

// interfaceShortener returns the shortener for the interfaces' column of addresses.
func interfaceShortener(trail *model.Trail, interfaces []model.Interface) shortener {
	addresses := make([]string, len(interfaces))
	for index, i := range interfaces {
		addresses[index] = i.Shown
	}
	return newShortener(originOf(trail), addresses)
}

// interfaceRow shows the whole address if the width allows.
func interfaceRow(i model.Interface, waiting string, addresses shortener, width int) text.Line {
	const shortestAddress, longestTenant = 16, 20
	line := text.Join(
		text.Plain(strings.Join(i.Declared, " ")).Fit(9), text.Space(1),
		answerCell(i, i.Answers[0], waiting).Pad(11),
		answerCell(i, i.Answers[1], waiting).Pad(11),
		text.Plain(i.Binding).Fit(10), text.Space(1),
	)
	var tenant text.Line
	if i.Tenant != "" {
		tenant = text.Muted(" tenant " + phrase.Quote(i.Tenant)).Clip(longestTenant)
	}
	address := text.Plain(i.Shown)
	room := max(shortestAddress, width-line.Width()-tenant.Width())
	if address.Width() > room {
		address = addresses.short(i.Shown, room)
	}
	return text.Join(line, address, tenant)
}

// reason returns an answer, and what in the reply shows it.
func reason(i model.Interface, a model.Answer) text.Line {
	return text.Join(text.Strong(string(a.Generation)+" "), answerCell(i, a, ""), text.Plain(": "+a.Why))
}

// answerLines shows the request behind an answer, its reply, and how to repeat it.
func answerLines(a model.Answer) []text.Line {
	return slices.Concat(
		labelled("request", a.Request),
		labelled("reply", a.Reply),
		labelled("repeat", a.Command),
		certificateLines(a.Certificate),
	)
}
