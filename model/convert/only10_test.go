package convert_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/convert"
	"github.com/a2a-cardscope/cardscope/model/internal/meaning"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

const (
	rpcURL, restURL = "https://a.example.com/rpc", "https://a.example.com/rest"

	// restFirst prefers the binding that the tests keep from 0.3 clients.
	restFirst = `{"name":"n","skills":[],"protocolVersion":"0.3.0","url":"` + restURL + `","preferredTransport":"HTTP+JSON",
		"additionalInterfaces":[{"url":"` + rpcURL + `","transport":"JSONRPC"}],
		"capabilities":{},"supportsAuthenticatedExtendedCard":true}`
	restAlone = `{"name":"n","skills":[],"url":"` + restURL + `","preferredTransport":"HTTP+JSON"}`
)

// toldToEach returns what a card tells each generation, as in "HTTP+JSON 1.0, JSONRPC 0.3 | JSONRPC".
func toldToEach(doc *model.Value) string {
	var listed, root []string
	for _, e := range meaning.Listed(doc) {
		listed = append(listed, e.BindingName()+" "+e.Minor())
	}
	for _, e := range meaning.Root(doc) {
		root = append(root, e.BindingName())
	}
	return strings.Join(listed, ", ") + " | " + strings.Join(slices.Compact(root), ", ")
}

func answered(url, binding string, as03, as10 model.Speech) model.Interface {
	answers := [2]model.Answer{{Generation: schema.Gen03, Speaks: as03}, {Generation: schema.Gen10, Speaks: as10}}
	return model.Interface{URL: url, Binding: binding, Answers: answers}
}

func TestAnInterfaceIsListedOnlyForWhatItSpeaks(t *testing.T) {
	rest := []string{"HTTP+JSON"}
	rpcBoth := answered(rpcURL, "JSONRPC", model.Yes, model.Yes)
	probed := func(as03, as10 model.Speech) []model.Interface {
		return []model.Interface{rpcBoth, answered(restURL, "HTTP+JSON", as03, as10)}
	}
	dual := mustConvert(t, parse(t, restFirst), toDual, speaksBoth...).output.Doc.JSON()
	const limited = "HTTP+JSON 1.0, JSONRPC 1.0, JSONRPC 0.3 | "
	for name, test := range map[string]struct {
		card       string
		options    convert.Options
		want, note string
	}{
		"dual":             {restFirst, convert.Options{Target: toDual, Speaks: speaksBoth, Only10: rest}, limited + "JSONRPC", "is for 1.0 only"},
		"1.0":              {restFirst, convert.Options{Target: to10, Speaks: speaksBoth, Only10: rest}, limited, "must use another"},
		"0.3":              {restFirst, convert.Options{Target: to03, Only10: rest}, " | JSONRPC", "lost /url"},
		"another spelling": {restFirst, convert.Options{Target: toDual, Only10: []string{"rest"}}, limited + "JSONRPC", "now declares 1.0"},
		"from a dual card": {dual, convert.Options{Target: toDual, Only10: rest}, limited + "JSONRPC", "no longer listed for 0.3"},
		"an absent binding": {
			restAlone, convert.Options{Target: to10, Only10: []string{"GRPC"}}, "HTTP+JSON 1.0 | ", "has no GRPC interface",
		},
		"an absent extended card": {
			restAlone, convert.Options{Target: to10, Only10: []string{convert.ExtendedCard}}, "HTTP+JSON 1.0 | ", "announces no extended",
		},
		"probed as 1.0": {
			restFirst, convert.Options{Target: toDual, Probed: probed(model.No, model.Yes)},
			limited + "JSONRPC", "answered the probe only in 1.0",
		},
		"probed as 0.3": {
			dual, convert.Options{Target: to10, Probed: probed(model.Yes, model.No)},
			"JSONRPC 1.0, HTTP+JSON 0.3, JSONRPC 0.3 | ", "answered the probe only in 0.3",
		},
		"probed in vain": {
			restFirst, convert.Options{Target: to10, Probed: probed(model.Unsure, model.Unsure)},
			"JSONRPC 1.0, HTTP+JSON 0.3, JSONRPC 0.3 | ", "could not tell",
		},
	} {
		t.Run(name, func(t *testing.T) {
			o := attempt(t, parse(t, test.card), test.options)
			if o == nil {
				t.Fatal("it was refused")
			}
			if got := toldToEach(o.Doc); got != test.want {
				t.Errorf("it declares %q, want %q", got, test.want)
			}
			if !strings.Contains(strings.Join(o.account(), "\n"), test.note) {
				t.Errorf("no note says %q\n%s", test.note, o)
			}
			if lost := o.lostPaths(); test.options.Target != to03 && len(lost) > 0 {
				t.Errorf("it loses %v", lost)
			}
			checkPromises(t, o)
		})
	}
}

func TestWhatCannotBeFor10OnlyIsRefused(t *testing.T) {
	silent := []model.Interface{answered(restURL, "HTTP+JSON", model.Unsure, model.No)}
	for want, options := range map[string]convert.Options{
		"no interface is left for 0.3": {Target: toDual, Only10: []string{"HTTP+JSON"}},
		"neither a binding":            {Target: toDual, Only10: []string{"extended"}},
		"speaks only 0.3":              {Target: to10, Speaks: speaks03, Only10: []string{"HTTP+JSON"}},
		"no interface answered":        {Target: to10, Probed: silent},
	} {
		if _, err := convert.Card(parse(t, restAlone), options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v gives %v, want %q", options, err, want)
		}
	}
}

func TestAnExtendedCardFor10OnlyStaysSo(t *testing.T) {
	flags := func(doc *model.Value) (as10, as03 bool) {
		return doc.Get(
			"capabilities",
		).Get("extendedAgentCard").True(), doc.Get("supportsAuthenticatedExtendedCard").True()
	}
	first := attempt(t, parse(t, restFirst), convert.Options{Target: toDual, Only10: []string{convert.ExtendedCard}})
	checkPromises(t, first)
	for _, o := range []*outcome{first, mustConvert(t, first.output, toDual), mustConvert(t, first.output, to10)} {
		if as10, as03 := flags(o.Doc); !as10 || as03 || len(o.lostPaths()) > 0 {
			t.Errorf("the extended card is not simply for 1.0 only\n%s", o)
		}
	}
	old := mustConvert(t, first.output, to03)
	if _, as03 := flags(old.Doc); as03 || !old.lost("/capabilities/extendedAgentCard") {
		t.Errorf("a 0.3 card announces it, or loses it unreported\n%s", old)
	}
}

func TestLimitsKeepThePromises(t *testing.T) {
	converted := 0
	rapid.Check(t, func(t *rapid.T) {
		card := anyCard(t)
		options := convert.Options{Target: pick(t, targets...), Speaks: statements[anyIndex(t, len(statements))]}
		for _, name := range []string{meaning.REST, meaning.GRPC, convert.ExtendedCard} {
			if pick(t, true, false) {
				options.Only10 = append(options.Only10, name)
			}
		}
		if pick(t, false, false, true) {
			options.Speaks = speaksBoth // Probed takes its place, and checkNothingVanishes learns that versions are stated
			for _, e := range meaning.Listed(convert.Normal(card)) {
				speech := []model.Speech{model.Yes, model.No, model.Unsure}
				seen := answered(e.URL.Str(), e.BindingName(), pick(t, speech...), pick(t, speech...))
				options.Probed = append(options.Probed, seen)
			}
		}
		o := attempt(t, card, options)
		if o == nil {
			return
		}
		converted++
		checkPromises(t, o)
		for _, e := range slices.Concat(meaning.Listed(o.Doc), meaning.Root(o.Doc)) {
			if slices.Contains(options.Only10, e.BindingName()) && (!e.Listed || e.Minor() == "0.3") {
				failf(t, "%s is still offered to 0.3 clients\n%s", e.BindingName(), o)
			}
		}
		if slices.Contains(options.Only10, convert.ExtendedCard) && options.Target != to10 &&
			o.Doc.Get("supportsAuthenticatedExtendedCard").True() {
			failf(t, "the extended card is still offered to 0.3 clients\n%s", o)
		}
	})
	if converted == 0 {
		t.Error("every conversion was refused")
	}
}
