package deployment

import (
	"fmt"
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/ui/internal/text"
)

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

// interfaceAddresses returns the book for the interfaces' column of addresses.
func interfaceAddresses(trail *model.Trail, interfaces []model.Interface) addressBook {
	addresses := make([]string, len(interfaces))
	for index, i := range interfaces {
		addresses[index] = i.Shown
	}
	return newAddressBook(originOf(trail), addresses)
}

// interfaceRow shows the whole address if the width allows.
func interfaceRow(i model.Interface, waiting string, book addressBook, width int) text.Line {
	const shortestAddress, longestTenant = 16, 20
	line := text.Join(
		text.Plain(strings.Join(i.Declared, " ")).Fit(9), text.Space(1),
		speech(i, i.Answers[0], waiting).Pad(11),
		speech(i, i.Answers[1], waiting).Pad(11),
		text.Plain(i.Binding).Fit(10), text.Space(1),
	)
	var tenant text.Line
	if i.Tenant != "" {
		tenant = text.Muted(" tenant " + phrase.Quote(i.Tenant)).Clip(longestTenant)
	}
	address := text.Plain(i.Shown)
	if room := max(shortestAddress, width-line.Width()-tenant.Width()); address.Width() > room {
		address = book.short(i.Shown, room)
	}
	return text.Join(line, address, tenant)
}

func reason(i model.Interface, a model.Answer) text.Line {
	return text.Join(text.Strong(string(a.Generation)+" "), speech(i, a, ""), text.Plain(": "+a.Why))
}

// answerLines shows the request behind an answer, its reply, and how to repeat it.
func answerLines(a model.Answer) []text.Line {
	return slices.Concat(
		labelled("request", a.Request),
		labelled("redirect", a.Redirect),
		labelled("reply", a.Reply),
		labelled("challenge", a.Challenge),
		labelled("repeat", a.Command),
		certificateLines(a.Certificate),
	)
}
