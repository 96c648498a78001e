package load_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/decode/testdata/mock"
	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

func listOf(card string, count int) string {
	return "[" + strings.Join(slices.Repeat([]string{card}, count), ",") + "]"
}

func TestTenThousandOrdinaryCardsAreRead(t *testing.T) {
	small := wholeCard(t, "Tide")
	dual := fixture.Parse(t, fixture.Example(t, "tide-dual")).Doc.JSON()
	large := fixture.Parse(t, fixture.ShapeNamed("rich-skills").Build(7)).Doc.JSON()
	server := mock.Start(t, pages(map[string]string{"/agents": listOf(large, 10_000)}))
	for _, source := range []string{
		fileWith(t, "cards.jsonl", strings.Repeat(small+"\n", 10_000)),
		fileWith(t, "cards.json", listOf(dual, 10_000)),
		server.URL + "/agents",
	} {
		entries := load.Cards(t.Context(), source, load.Options{})
		if len(entries) != 10_000 || slices.ContainsFunc(entries, func(e load.Entry) bool { return e.Err != nil }) {
			t.Fatalf("%s gave %d entries, first %v", source, len(entries), entries[0].Err)
		}
		loadedCard(t, source+"#/0", load.Options{})
	}
}

func TestACardPastALimitDoesNotStopTheOthers(t *testing.T) {
	for limit, card := range map[string]string{
		"!400000 JSON values": fixture.ShapeNamed("tags").Build(400_000),
		"!16 MiB":             wholeCard(t, strings.Repeat("a", 16<<20)),
	} {
		file := fileWith(t, "cards.json", "["+card+","+wholeCard(t, "Two")+"]")
		wantEntries(t, load.Cards(t.Context(), file, load.Options{}), limit, "Two")
		wantEntries(t, load.Cards(t.Context(), fileWith(t, "one.json", card), load.Options{}), limit)
	}
}

func TestManyCardsAreBoundedTogether(t *testing.T) {
	for _, test := range [][2]string{
		{listOf(fixture.ShapeNamed("wrong-tags").Build(200), 1000), "!together"},
		{listOf(fixture.ShapeNamed("interfaces").Build(200), 1500), "!together"},
		{listOf("0", 2_000_000), "!2000000 JSON values"},
		{strings.Repeat(" ", 32<<20+1), "!32 MiB"},
		{strings.Repeat("a", 16<<20+1), "!16 MiB"},
	} {
		wantEntries(t, load.Cards(t.Context(), fileWith(t, "cards.json", test[0]), load.Options{}), test[1])
	}
}
