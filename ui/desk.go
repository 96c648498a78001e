package ui

import (
	"context"
	"slices"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/model/convert"
	"github.com/a2a-cardscope/cardscope/ui/internal/compare"
	"github.com/a2a-cardscope/cardscope/ui/internal/deployment"
	"github.com/a2a-cardscope/cardscope/ui/internal/fields"
	"github.com/a2a-cardscope/cardscope/ui/internal/findings"
	"github.com/a2a-cardscope/cardscope/ui/internal/screen"
	"github.com/a2a-cardscope/cardscope/ui/internal/signatures"
	"github.com/a2a-cardscope/cardscope/ui/internal/steps"
	"github.com/a2a-cardscope/cardscope/ui/internal/study"
	"github.com/a2a-cardscope/cardscope/ui/internal/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/wire"
)

// A desk is one open card with its screens. A screen that does not apply is nil.
type desk struct {
	study   *study.Study
	options Options
	tab     screen.Tab

	fields     *fields.Screen
	bytes      *wire.Screen  // nil until first shown
	convert    *steps.Screen // likewise, or until it has been prepared
	findings   *findings.Screen
	deployment *deployment.Screen
	signatures *signatures.Screen
	compare    *compare.Screen

	// Fields and Bytes show the card as it stands at Convert's step.
	shown   *study.Study
	stage   string
	stepped bool // the user has been to Convert

	changed     []string // paths, since the last reload
	marked      marking
	bytesFollow string // the Fields row that Bytes was last moved to
}

func newDesk(card *study.Study, options Options) *desk {
	d := &desk{study: card, shown: card, options: options, findings: new(findings.Screen)}
	d.attach()
	d.fields = fields.New(card, d.marks())
	return d
}

// attach sets up the screens that only some cards have.
func (d *desk) attach() {
	if d.deployment = nil; d.study.Trail != nil {
		d.deployment = deployment.New(d.study)
	}
	switch {
	case len(d.study.Card.Doc.Get("signatures").Items()) == 0:
		d.signatures = nil
	case d.signatures == nil:
		d.signatures = signatures.New(d.study.Result, d.options.Keys, d.options.Load.Network)
	default:
		d.signatures.Show(d.study.Result)
	}
}

// prepareConversion works out every page of Convert in the background, so that stepping through a big card does not stall.
func (d *desk) prepareConversion() screen.Request {
	card := d.study
	return screen.Await(func(ctx context.Context) func() screen.Request {
		ready := steps.New(card)
		ready.Prepare(ctx)
		return screen.Local(func() {
			if d.convert == nil && d.study == card {
				d.convert = ready
			}
		})
	})
}

// replace swaps in another version of the card, and keeps every screen's place.
func (d *desk) replace(card *study.Study) {
	old := d.study
	d.study, d.changed = card, changedPaths(old.Card.Doc, card.Card.Doc)
	d.attach()
	if d.convert != nil {
		d.convert.Show(card)
	}
	if d.compare != nil && d.compare.New == old.Result {
		d.compare.Show(d.compare.Old, card.Result)
	}
	if !d.has(d.tab) {
		d.tab = screen.Fields
	}
	d.refresh()
}

func (d *desk) has(tab screen.Tab) bool { return d.whyNot(tab) == "" }

func (d *desk) whyNot(tab screen.Tab) string {
	switch {
	case tab == screen.Deployment && d.deployment == nil:
		return "Deployment is for a card from the network: o opens a URL"
	case tab == screen.Signatures && d.signatures == nil:
		return "this card has no signatures"
	case tab == screen.Differences && d.compare == nil:
		return "Compare needs a second card: C opens one"
	}
	return ""
}

// screen returns the current screen.
func (d *desk) screen() screen.Screen {
	return [...]screen.Screen{d.fields, d.bytes, d.convert, d.findings, d.deployment, d.signatures, d.compare}[d.tab]
}

func (d *desk) switchTo(tab screen.Tab) screen.Request {
	if why := d.whyNot(tab); why != "" {
		return screen.Say(text.Plain(why))
	}
	from := d.tab
	d.tab = tab
	d.refresh()
	if path := d.fields.Focus().Path; from == screen.Fields && tab == screen.Bytes && path != d.bytesFollow {
		if offset, known := d.fields.Byte(); known {
			d.bytes.Go(offset)
		}
		d.bytesFollow = path
	}
	return nil
}

func (d *desk) cycle(direction screen.Tab) screen.Request {
	tab := d.tab
	for first := true; first || !d.has(tab); first = false {
		tab = (tab + direction + screen.TabCount) % screen.TabCount
	}
	return d.switchTo(tab)
}

// report returns the findings on the card as loaded, with those of any probe.
func (d *desk) report() *check.Report {
	if d.deployment != nil && d.deployment.Report() != nil {
		return d.deployment.Report()
	}
	return d.study.Report()
}

// refresh brings the current screen up to date. Those that nobody is looking at cost nothing.
func (d *desk) refresh() {
	switch d.tab {
	case screen.Convert:
		if d.convert == nil {
			d.convert = steps.New(d.study)
		}
		d.stepped = true
	case screen.Findings:
		d.findings.Show(d.report())
	case screen.Fields, screen.Bytes:
		shown := d.study
		if d.stage = ""; d.stepped {
			shown, d.stage = d.convert.Stage()
		}
		moved := shown != d.shown
		if d.shown = shown; moved || d.marked != d.marking() {
			d.fields.Show(shown, d.marks())
		}
		if d.bytes != nil && moved {
			d.bytes.Show(shown)
		} else if d.bytes == nil && d.tab == screen.Bytes {
			d.bytes = wire.New(shown)
		}
	}
}

// staged reports whether the current screen shows a step of the conversion, not the card itself.
func (d *desk) staged() bool { return d.stage != "" && d.tab <= screen.Bytes }

func (d *desk) showField(path string) {
	if d.convert != nil && d.tab != screen.Bytes { // the path is in the card as loaded
		d.convert.Rewind()
	}
	d.switchTo(screen.Fields)
	d.fields.Go(path)
}

func (d *desk) showStep(name string) screen.Request {
	if d.convert == nil {
		d.convert = steps.New(d.study)
	}
	layout := d.study.Card.Layout
	targets := convert.Targets(layout)
	if slices.Contains(targets, layout) { // converting to its own layout is the repair
		targets = slices.Concat([]model.Layout{layout}, targets)
	}
	if !d.convert.Go(name, targets...) {
		return screen.Say(text.Plain("no step can mend this one safely: it needs a person"))
	}
	return d.switchTo(screen.Convert)
}

func (d *desk) showComparison(older, newer *load.Result) {
	d.compare = compare.New(older, newer)
	d.switchTo(screen.Differences)
}
