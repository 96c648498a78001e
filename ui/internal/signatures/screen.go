package signatures

import (
	"context"
	"slices"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/signature"
	"github.com/a2a-cardscope/cardscope/ui/internal/screen"
	"github.com/a2a-cardscope/cardscope/ui/internal/text"
)

// A Screen is the Signatures screen.
type Screen struct {
	screen.Sheet
	source  *load.Result
	network load.Network
	keys    []signature.Key
	set     *signature.Set // nil if the card has no canonical form
	results []signature.Result
}

// New checks a card's signatures with whatever keys there are.
func New(source *load.Result, keys []signature.Key, network load.Network) *Screen {
	s := &Screen{keys: keys, network: network}
	s.Show(source)
	return s
}

// Show replaces the card, and keeps the keys.
func (s *Screen) Show(source *load.Result) {
	var err error
	s.source, s.results, s.EnterHint = source, nil, "open"
	if s.set, err = signature.Payloads(source.Card); err == nil {
		s.results, err = s.set.Verify(s.keys)
	}
	if err != nil {
		s.Title = text.Bad("nothing can be verified")
		s.Set([]screen.Entry{{Line: text.Error(err)[0], Focus: screen.Focus{Detail: screen.Details(text.Error(err)...)}}})
		return
	}
	s.Title = text.Plain(model.Count(len(s.results), "signature") + ", checked with " + model.Count(len(s.keys), "key"))
	if len(s.keys) == 0 {
		s.Title = text.Join(text.Plain(model.Count(len(s.results), "signature")+", not checked: "), text.Accent("K"), text.Plain(" takes your keys"))
	}
	s.Set(slices.Concat(s.resultEntries(), s.formEntries()))
}

// KeyCount returns how many keys there are to check with.
func (s *Screen) KeyCount() int { return len(s.keys) }

// Uncovered returns the paths that clients use and a signature leaves out: by the
// forms that verify or, while none does, by the specification's.
func (s *Screen) Uncovered() (paths []string) {
	if s.set == nil {
		return nil
	}
	paths = s.set.Get(signature.Spec).Uncovered()
	verified := false
	for _, r := range s.results {
		if r.Status == signature.Valid && (!verified || len(r.Uncovered) < len(paths)) {
			paths, verified = r.Uncovered, true
		}
	}
	return paths
}

func (s *Screen) resultEntries() (entries []screen.Entry) {
	if headline, detail := overall(s.set, s.results); len(s.keys) > 0 {
		entries = append(entries, screen.Entry{Line: headline, Focus: screen.Focus{Topic: "signing", Detail: screen.Details(detail...)}})
	}
	for _, r := range s.results {
		entries = append(entries, screen.Entry{Line: resultRow(r), Enter: screen.Send(screen.ShowField(r.Value.Path())), Focus: screen.Focus{
			Path: r.Value.Path(), Topic: "signing", Value: func() string { return r.Header }, Detail: screen.Details(resultDetail(r)...),
		}})
	}
	for _, warning := range Warnings(s.set, s.results) {
		entries = append(entries, screen.Entry{Line: text.Warn("! " + warning), Focus: screen.Focus{Topic: "signing", Detail: screen.Details(text.Plain(warning))}})
	}
	return entries
}

func (s *Screen) formEntries() []screen.Entry {
	entries := []screen.Entry{screen.Heading(nil), screen.Heading(text.Strong(formsTitle))}
	for i, row := range payloadRows(s.set) {
		p := s.set.Payloads[i]
		detail := func(whole bool) []text.Line {
			shown := p.Bytes
			if !whole {
				shown = shown[:min(len(shown), 2000)]
			}
			return []text.Line{text.Plain(p.Form.About() + "."), text.Muted(string(shown))}
		}
		entries = append(entries, screen.Entry{
			Line:  row,
			Focus: screen.Focus{Topic: "signing", Detail: detail, Value: func() string { return string(p.Bytes) }},
			Enter: func() screen.Request {
				return screen.Read{Title: "The " + string(p.Form) + " payload", Lines: detail(true)}
			},
		})
	}
	for i, d := range s.set.Differences() {
		if i == 0 {
			entries = append(entries, screen.Heading(nil), screen.Heading(text.Strong(differencesTitle)))
		}
		entries = append(entries, screen.Entry{Line: differenceRow(d), Enter: screen.Send(screen.ShowField(d.Path)), Focus: screen.Focus{
			Path: d.Path, Topic: "signing", Detail: screen.Details(text.Plain(model.Shorten(d.Path, 200)+" is "+d.Reason+"."), text.Muted("By "+names(d.Forms)+".")),
		}})
	}
	return entries
}

// Actions adds the keys that fetch keys.
func (s *Screen) Actions() []screen.Action {
	source, network := s.source, s.network
	yours := screen.AskPath("keys (JWKS, JWK or PEM; a file or a URL)", "", func(from string) screen.Request {
		return s.addKeys(func(ctx context.Context) ([]signature.Key, error) { return load.Keys(ctx, from, network) })
	})
	own := screen.Confirm{Question: "fetch the keys that the card names? A match proves only self-consistency.", Then: func() screen.Request {
		return s.addKeys(func(ctx context.Context) ([]signature.Key, error) {
			keys, faults := source.OwnKeys(ctx)
			if len(keys) == 0 {
				return nil, faults[0]
			}
			return keys, nil
		})
	}}
	return append(s.Sheet.Actions(),
		screen.Bind("K", "verify with keys from a file or a URL", "keys", screen.Send(yours)),
		screen.Bind("J", "verify with the keys that the card itself names (jku)", "its jku", screen.Send(own)))
}

func (s *Screen) addKeys(get func(context.Context) ([]signature.Key, error)) screen.Request {
	return screen.Await(func(ctx context.Context) func() screen.Request {
		keys, err := get(ctx)
		return func() screen.Request {
			if err != nil {
				return screen.Fail("No keys", err)
			}
			s.keys = slices.Concat(s.keys, keys)
			s.Show(s.source)
			return nil
		}
	})
}
