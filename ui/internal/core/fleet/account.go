package fleet

import (
	"cmp"
	"slices"
)

// An Account is what editing one card comes to. It holds nothing of the card's text.
type Account struct {
	Gained, Lost []string // the current clients that can use the card only afterwards, or only before
	Remarks      []Remark
}

// A Remark is something about an edit that the user must know. Cards that share it are told of together.
type Remark struct {
	Kind      RemarkKind
	Text, Fix string
}

// A RemarkKind is what a remark means for a card.
type RemarkKind string

// The kinds of remark.
const (
	Refused  RemarkKind = "refused"   // the card stays as it is
	ToSupply RemarkKind = "to-supply" // the result needs something that only a person has
	Loss     RemarkKind = "lost"
	Caution  RemarkKind = "warning"
)

// RemarkKinds lists the kinds, the gravest first.
func RemarkKinds() []RemarkKind { return []RemarkKind{Refused, ToSupply, Loss, Caution} }

// IsRefused reports whether the card stays as it is, although it should change.
func (a *Account) IsRefused() bool { return len(a.Remarks) > 0 && a.Remarks[0].Kind == Refused }

func (a *Account) remark(kind RemarkKind, text, fix string) {
	if r := (Remark{Kind: kind, Text: text, Fix: fix}); !slices.Contains(a.Remarks, r) {
		a.Remarks = append(a.Remarks, r)
	}
}

// Remarking returns an account that has one remark.
func Remarking(kind RemarkKind, text, fix string) *Account {
	return &Account{Remarks: []Remark{{Kind: kind, Text: text, Fix: fix}}}
}

// Accounts sums up the accounts of many cards. The zero value is that of none.
type Accounts struct {
	Cards, Changed, Refused int
	Gained, Lost            map[string]int // cards, by the name of a client

	sharing map[Remark][]string // the names of cards
}

// Add counts a card in.
func (all *Accounts) Add(card EditedCard) {
	if all.Cards == 0 {
		*all = Accounts{Gained: map[string]int{}, Lost: map[string]int{}, sharing: map[Remark][]string{}}
	}
	all.Cards++
	if card.Change != nil {
		all.Changed++
	}
	if card.Account.IsRefused() {
		all.Refused++
	}
	for _, client := range card.Account.Gained {
		all.Gained[client]++
	}
	for _, client := range card.Account.Lost {
		all.Lost[client]++
	}
	for _, remark := range card.Account.Remarks {
		all.sharing[remark] = append(all.sharing[remark], card.Name)
	}
}

// A Reason is a remark with the cards that share it.
type Reason struct {
	Remark
	Cards []string
}

// Reasons lists the remarks of one kind, the commonest first.
func (all *Accounts) Reasons(kind RemarkKind) (reasons []Reason) {
	for remark, cards := range all.sharing {
		if remark.Kind == kind {
			reasons = append(reasons, Reason{Remark: remark, Cards: cards})
		}
	}
	slices.SortFunc(reasons, func(a, b Reason) int {
		return cmp.Or(len(b.Cards)-len(a.Cards), cmp.Compare(a.Text, b.Text), cmp.Compare(a.Fix, b.Fix))
	})
	return reasons
}
