package screen

import (
	"context"
	"os/exec"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/analysis"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
)

// A Request is something that a screen asks of the explorer. nil asks nothing. [Work] is a request too.
type Request interface{ request() }

// These requests work from any place.
type (
	// Say puts a line in the footer until the next key.
	Say text.Line
	// Read opens a page over the screen.
	Read struct {
		Title string
		Lines []text.Line
		// Choices are keys that close the page, and then do something.
		Choices []Action
	}
	// Failure shows an error on the place that the user is looking at.
	Failure struct {
		Title string
		Err   error
	}
	// Ask takes a line of text.
	Ask struct {
		Label, Initial string
		Hidden         bool // the answer is a secret: it is not drawn, and its spaces and quotes are kept
		Then           func(answer string) Request
		// Changed, if set, is told the text whenever a key changes it, and Initial again after esc.
		Changed func(typed string) Request
	}
	// Confirm goes on only after a yes. Otherwise may be nil.
	Confirm struct {
		Question        string
		Then, Otherwise func() Request
	}
	// Consent is a Confirm about a subject that the user must have seen: keys that
	// were typed ahead are dropped, and the end of the subject is never cut off.
	Consent struct {
		Question, Subject string
		Then              func() Request
	}
	// Choose opens a menu.
	Choose struct {
		Title   string
		Entries []Entry
		Initial int
	}
	// Copy puts text on the clipboard exactly as it is. It must be the program's own, with nothing from a card.
	Copy struct{ What, Text string }
	// Run lends the terminal to another program.
	Run struct {
		Command *exec.Cmd
		Then    func(error) Request
	}
	// Open loads a source and opens its card.
	Open string
	// Inspect opens a card that is loaded already.
	Inspect struct {
		Card  *load.Result
		Older *load.Result // if set, the card opens on its comparison with this one
		Over  bool         // the card that is open stays underneath, for esc to return to
		Tab   Tab          // the screen to open on, if not Fields
	}
	// Learn starts or resumes the tour.
	Learn struct{}
	// All makes several requests, in order.
	All []Request
)

// These requests are for the open card whose screen makes them.
type (
	// Goto shows another screen, at a target.
	Goto struct {
		Tab    Tab
		Target Target
	}
	// Staged says which conversion step the user is on.
	Staged struct{ Stage *analysis.Stage }
	// Fix applies a finding's repair, or asks its question.
	Fix struct{ Finding *check.Finding }
	// Revise replaces the subject. The header and the screen change together, once both are ready.
	Revise struct {
		Doing     string
		Change    func(context.Context, Subject) (Subject, error) // runs as a job
		Then      func(Subject) Request                           // may be nil
		Cancelled func()                                          // may be nil
	}
)

func (Say) request()     {}
func (Read) request()    {}
func (Failure) request() {}
func (Ask) request()     {}
func (Confirm) request() {}
func (Consent) request() {}
func (Choose) request()  {}
func (Copy) request()    {}
func (Run) request()     {}
func (Open) request()    {}
func (Inspect) request() {}
func (Learn) request()   {}
func (All) request()     {}
func (Goto) request()    {}
func (Staged) request()  {}
func (Fix) request()     {}
func (Revise) request()  {}
func (Work) request()    {}

// Fail returns the request that tells an error.
func Fail(title string, err error) Request { return Failure{Title: title, Err: err} }

// ShowField returns the request that goes to a JSON Pointer on Fields.
func ShowField(path string) Request { return Goto{Tab: Fields, Target: Target{Path: path}} }
