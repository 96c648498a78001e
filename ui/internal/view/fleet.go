package view

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/model/sdk"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/fleet"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
)

// RemarkTitles holds the heading above each kind of remark on the edits of many cards.
var RemarkTitles = map[fleet.RemarkKind]string{
	fleet.Refused:  "Left as they are, for a person",
	fleet.ToSupply: "Converted, but a person must still mend",
	fleet.Loss:     "Lost",
	fleet.Caution:  "To keep in mind",
}

// ConversionsSentence counts what became of many cards. The verb is "converted" or the like.
func ConversionsSentence(all *fleet.Accounts, verb string) string {
	parts := []string{fmt.Sprintf("%d %s", all.Changed, verb)}
	if rest := all.Cards - all.Changed - all.Refused; rest > 0 {
		parts = append(parts, fmt.Sprintf("%d with nothing to change", rest))
	}
	if all.Refused > 0 {
		parts = append(parts, fmt.Sprintf("%d left for a person", all.Refused))
	}
	return phrase.Count(all.Cards, "card") + ": " + strings.Join(parts, ", ")
}

// ClientCounts names some clients with the number of cards for each, as in "js-1.3.0 and go-2.7.0 on 3 cards".
func ClientCounts(cards map[string]int) string {
	byCount := map[int][]string{}
	for _, client := range sdk.Clients() {
		if count := cards[client.Name]; count > 0 {
			byCount[count] = append(byCount[count], client.Name)
		}
	}
	var parts []string
	for _, count := range slices.Backward(slices.Sorted(maps.Keys(byCount))) {
		parts = append(parts, phrase.Enumerate(byCount[count])+" on "+phrase.Count(count, "card"))
	}
	return strings.Join(parts, "; ")
}

// Accounts says which clients many cards gain and lose, and then each remark once, with its cards.
// It names every card that stays as it is or loses something, since nothing else does.
func Accounts(all *fleet.Accounts) (lines []text.Line) {
	const mostNamed = 3
	if gained := ClientCounts(all.Gained); gained != "" {
		lines = append(lines, text.Join(text.Good("Clients gained: "), text.Plain(gained)))
	}
	if lost := ClientCounts(all.Lost); lost != "" {
		lines = append(lines, text.Join(text.Bad("Clients lost: "), text.Plain(lost)))
	}
	for _, kind := range fleet.RemarkKinds() {
		for i, reason := range all.Reasons(kind) {
			if i == 0 && lines != nil {
				lines = append(lines, nil)
			}
			if i == 0 {
				lines = append(lines, text.Warn(RemarkTitles[kind]+":"))
			}
			count := text.Muted(" (" + phrase.Count(len(reason.Cards), "card") + ")")
			lines = append(lines, text.Join(text.Plain("  "+reason.Text), count))
			if reason.Fix != "" {
				lines = append(lines, text.Join(text.Accent("    fix: "), text.Plain(reason.Fix)))
			}
			names := reason.Cards
			if more := len(names) - mostNamed; more > 0 && kind != fleet.Refused && kind != fleet.Loss {
				names = append(names[:mostNamed:mostNamed], fmt.Sprintf("and %d more", more))
			}
			lines = append(lines, text.Muted("    "+strings.Join(names, ", ")))
		}
	}
	return lines
}
