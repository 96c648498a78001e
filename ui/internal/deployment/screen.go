package deployment

import (
	"context"
	"slices"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/decode/probe"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/ui/internal/findings"
	"github.com/a2a-cardscope/cardscope/ui/internal/screen"
	"github.com/a2a-cardscope/cardscope/ui/internal/study"
	"github.com/a2a-cardscope/cardscope/ui/internal/text"
)

// A Screen is the Deployment screen. It contacts nothing until a key asks it to.
type Screen struct {
	screen.Sheet
	study      *study.Study
	survey     *model.Survey // holds only the trail until there has been a probe
	interfaces []model.Interface
	report     *check.Report // nil until then
	probing    bool
}

// New shows how a fetched card was found.
func New(card *study.Study) *Screen {
	s := &Screen{study: card, survey: &model.Survey{Trail: card.Trail}, interfaces: probe.Declared(card.Trail)}
	s.EnterHint = "open"
	s.build()
	return s
}

// Report returns the card's findings with those of the probe, or nil before one.
func (s *Screen) Report() *check.Report { return s.report }

// Trail returns how the card was found, with the further requests of any probe.
func (s *Screen) Trail() *model.Trail { return s.survey.Trail }

// Spoken returns the generations that the server was seen to speak, if all its interfaces agree.
func (s *Screen) Spoken() (agreed []schema.Generation) {
	for _, i := range s.interfaces {
		switch spoken := i.Spoken(); {
		case spoken == nil:
		case agreed != nil && !slices.Equal(agreed, spoken):
			return nil
		default:
			agreed = spoken
		}
	}
	return agreed
}

// Actions adds the keys that use the network.
func (s *Screen) Actions() []screen.Action {
	return slices.Concat([]screen.Action{screen.Bind("p", "probe: ask for the card in every way, and ask each interface what it speaks", "probe", s.probe)},
		s.Sheet.Actions(), []screen.Action{screen.Bind("E", "fetch the extended card, and compare it with this one", "extended", s.extended)})
}

func (s *Screen) probe() screen.Request {
	if s.probing {
		return nil
	}
	s.probing, s.interfaces = true, probe.Declared(s.survey.Trail)
	s.build()
	source := s.study.Result
	return screen.Await(func(ctx context.Context) func() screen.Request {
		survey := source.Survey(ctx)
		interfaces := probe.Declared(survey.Trail)
		updates := probe.Ask(ctx, source, interfaces)
		return func() screen.Request {
			s.survey, s.interfaces = survey, interfaces
			s.build()
			return s.listen(updates)
		}
	})
}

func (s *Screen) listen(updates <-chan probe.Update) screen.Request {
	return screen.Await(func(context.Context) func() screen.Request {
		update, more := <-updates
		return func() screen.Request {
			defer s.build()
			if more {
				s.interfaces[update.Interface].Answers[update.Index] = update.Answer
				return s.listen(updates)
			}
			input := s.study.Input()
			input.Survey, input.Interfaces = s.survey, s.interfaces
			s.report, s.probing = check.Card(input), false
			return nil
		}
	})
}

func (s *Screen) extended() screen.Request {
	source := s.study.Result
	if source.Public != nil {
		return screen.Compare{Old: source.Public, New: source}
	}
	return screen.Load{Name: "the extended card", Get: source.Extended, Then: func(extended *load.Result) screen.Request {
		return screen.Compare{Old: source, New: extended}
	}}
}

func (s *Screen) build() {
	waiting := "·"
	switch {
	case s.probing:
		s.Title, waiting = text.Warn("probing…"), "…"
	case s.report == nil:
		s.Title = text.Join(text.Plain("not probed yet: "), text.Accent("p"), text.Plain(" looks up a task that does not exist, and changes nothing"))
	default:
		s.Title = text.Join(text.Plain("probed: "), findings.Tally(s.report.Count), text.Muted(" (Findings lists them all)"))
	}
	entries := []screen.Entry{screen.Heading(text.Strong("Declared against observed")), screen.Heading(text.Join(text.Space(1), columnTitles))}
	for _, i := range s.interfaces {
		entries = append(entries, interfaceEntry(i, waiting))
	}
	if s.report != nil {
		for i, f := range s.report.Findings {
			if group := check.Lookup(f.Rule).Group; group == check.GroupFetching || group == check.GroupProbing {
				entries = append(entries, findings.Entry(&s.report.Findings[i], 0))
			}
		}
	}
	entries = append(entries, screen.Heading(nil), screen.Heading(text.Join(text.Strong("How the card was found"), text.Muted(", from "+s.survey.Trail.Typed))))
	for _, a := range s.survey.Trail.Attempts {
		entries = append(entries, s.attemptEntry(attemptRow(a, s.survey.Trail), a))
	}
	for _, l := range s.survey.Lookups {
		entries = append(entries, s.attemptEntry(lookupRow(l), l.Attempt))
	}
	s.Set(entries)
}

func interfaceEntry(i model.Interface, waiting string) screen.Entry {
	detail := func(whole bool) (lines []text.Line) {
		for _, a := range i.Answers {
			if a.Speaks != "" {
				if lines = append(lines, reason(i, a)); whole {
					lines = append(lines, exchange(a)...)
				}
			}
		}
		switch {
		case lines == nil && i.Skip != "":
			return []text.Line{text.Warn("It will not be asked: " + i.Skip + ".")}
		case lines == nil || whole:
			return lines
		}
		return append(lines, text.Join(text.Accent("enter"), text.Muted(" shows each request and reply; "), text.Accent("yy"), text.Muted(" copies commands that repeat them")))
	}
	entry := screen.Entry{Line: interfaceRow(i, waiting), Enter: screen.Send(screen.ShowField(i.Path)), Focus: screen.Focus{Path: i.Path, Topic: "probing", Detail: detail}}
	if i.Answers[0].Command+i.Answers[1].Command != "" {
		entry.Enter = func() screen.Request { return screen.Read{Title: i.Binding + " " + i.Shown, Lines: detail(true)} }
		entry.Focus.Value = func() string { return i.Answers[0].Command + "\n" + i.Answers[1].Command }
	}
	return entry
}

func (s *Screen) attemptEntry(line text.Line, a *model.Attempt) screen.Entry {
	entry := screen.Entry{Line: line, Focus: screen.Focus{Topic: "probing", Detail: screen.Details(attemptDetail(a)...), Value: func() string { return a.URL }}}
	if a.Card != nil {
		other := s.study.With(a)
		entry.Enter = screen.Send(screen.Inspect{Card: other})
		entry.Actions = []screen.Action{screen.Bind("=", "compare the open card with this one", "compare", screen.Send(screen.Compare{Old: s.study.Result, New: other}))}
	}
	return entry
}
