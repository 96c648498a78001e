package ui

import (
	"cmp"
	"context"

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

// A desk is one open card with its screens.
type desk struct {
	study   *study.Study
	options Options
	tab     screen.Tab

	fields   *fields.Screen
	findings *findings.Screen
	// These are nil until they are needed.
	bytes   *wire.Screen
	convert *steps.Screen
	// These are nil for a card that they do not apply to.
	deployment *deployment.Screen
	signatures *signatures.Screen
	compare    *compare.Screen

	// Fields and Bytes show the card as it stands at Convert's step.
	shown   *study.Study
	stage   string
	stepped bool // the user has been to Convert

	changed     []string // paths, since the last reload
	marked      marking
	adopted     *check.Report // of the probe that Convert has been told of
	bytesFollow string        // the Fields row that Bytes was last moved to
}

func newDesk(card *study.Study, options Options) *desk {
	d := &desk{study: card, shown: card, options: options, findings: new(findings.Screen)}
	d.attach()
	d.fields = fields.New(card, d.marks())
	return d
}

// attach sets up the screens that only some cards have.
func (d *desk) attach() {
	d.deployment = nil
	if d.study.Trail != nil {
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
	d.study = card
	if d.convert != nil {
		d.convert.Show(card)
	}
	if card.Result != old.Result { // not just another pair of definitions
		d.changed = changedPaths(old.Card.Doc, card.Card.Doc)
		d.attach()
	}
	if d.compare != nil && d.compare.New == old.Result {
		older := d.compare.Old
		if older == old.Public {
			older = card.Public
		}
		d.compare.Show(older, card.Result)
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
	case tab == screen.Comparison && d.compare == nil:
		return "Compare needs a second card: C opens one"
	}
	return ""
}

// screen returns the current screen.
func (d *desk) screen() screen.Screen {
	return [...]screen.Screen{
		screen.Fields: d.fields, screen.Bytes: d.bytes, screen.Convert: d.convert, screen.Findings: d.findings,
		screen.Deployment: d.deployment, screen.Signatures: d.signatures, screen.Comparison: d.compare,
	}[d.tab]
}

func (d *desk) switchTo(tab screen.Tab) screen.Request {
	if why := d.whyNot(tab); why != "" {
		return screen.Say(text.Plain(why))
	}
	from := d.tab
	d.tab = tab
	d.refresh()
	if from == screen.Fields && tab == screen.Bytes {
		d.alignBytes()
	}
	return nil
}

// alignBytes moves Bytes to the row of Fields, if that has moved since.
func (d *desk) alignBytes() {
	if path := d.fields.Focus().Path; path != d.bytesFollow {
		if offset, known := d.fields.Byte(); known {
			d.bytes.Go(offset)
		}
		d.bytesFollow = path
	}
}

func (d *desk) cycle(direction screen.Tab) screen.Request {
	for tab := d.tab; ; {
		tab = (tab + direction + screen.TabCount) % screen.TabCount
		if d.has(tab) {
			return d.switchTo(tab)
		}
	}
}

func (d *desk) probed() bool { return d.deployment != nil && d.deployment.Report() != nil }

// trail returns how the card was found, with the further requests of any probe, or nil.
func (d *desk) trail() *model.Trail {
	if d.deployment == nil {
		return nil
	}
	return d.deployment.Trail()
}

// report returns the findings on the card as loaded, with those of any probe.
func (d *desk) report() *check.Report {
	if d.probed() {
		return d.deployment.Report()
	}
	return d.study.Report()
}

// refresh brings the current screen up to date. Those that nobody is looking at cost nothing.
func (d *desk) refresh() {
	switch d.tab {
	case screen.Convert:
		d.openConvert()
	case screen.Findings:
		d.findings.Show(d.report())
	case screen.Fields, screen.Bytes:
		d.followStage()
	}
}

func (d *desk) openConvert() {
	if d.convert == nil {
		d.convert = steps.New(d.study)
	}
	d.stepped = true
	if d.probed() && d.adopted != d.report() {
		d.adopted = d.report()
		if spoken := d.deployment.Spoken(); spoken != nil {
			d.convert.Adopt(spoken)
		}
	}
}

func (d *desk) followStage() {
	was := d.shown
	d.shown, d.stage = d.study, ""
	if d.stepped {
		d.shown, d.stage = d.convert.Stage()
	}
	if d.shown != was || d.marked != d.marking() {
		d.fields.Show(d.shown, d.marks())
	}
	switch {
	case d.bytes != nil && d.shown != was:
		d.bytes.Show(d.shown)
	case d.bytes == nil && d.tab == screen.Bytes:
		d.bytes = wire.New(d.shown)
	}
}

// staged reports whether the current screen shows a step of the conversion, not the card itself.
func (d *desk) staged() bool {
	return d.stage != "" && (d.tab == screen.Fields || d.tab == screen.Bytes)
}

func (d *desk) showField(path string) {
	if d.convert != nil && d.tab != screen.Bytes { // the path is in the card as loaded
		d.convert.Rewind()
	}
	d.switchTo(screen.Fields)
	d.fields.Go(path)
}

func (d *desk) showStep(step screen.ShowStep) screen.Request {
	d.openConvert()
	first := cmp.Or(step.Target, d.study.Card.Layout) // converting to its own layout is the repair
	if !d.convert.Go(step.Name, append([]model.Layout{first}, convert.Targets(first)...)...) {
		return screen.Say(text.Plain("no step can mend this one safely: it needs a person"))
	}
	return d.switchTo(screen.Convert)
}

func (d *desk) showComparison(older, newer *load.Result) {
	d.compare = compare.New(older, newer)
	d.switchTo(screen.Comparison)
}
