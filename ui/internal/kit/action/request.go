package action

import (
	"os/exec"

	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
)

// A Request is something to ask of the explorer. nil asks nothing. Another package adds a kind by embedding Request.
type Request interface{ request() }

type (
	// Call runs a function on the explorer's goroutine, and carries out what that returns. It must be quick.
	Call func() Request
	// All makes several requests. Each waits for any job that the one before it starts.
	All []Request
	// Say puts a line in the footer until the next key.
	Say text.Line
	// Read opens a page over the screen.
	Read struct {
		Title   string
		Lines   []text.Line
		Actions []Action
	}
	// Close closes the page.
	Close struct{}
	// Clip puts text on the clipboard exactly as it is, so the text must be safe to paste into a terminal.
	Clip struct{ What, Text string }
	// Run lends the terminal to another program.
	Run struct {
		Command *exec.Cmd
		Then    func(error) Request
	}
)

func (Call) request()   {}
func (All) request()    {}
func (Say) request()    {}
func (Read) request()   {}
func (Close) request()  {}
func (Clip) request()   {}
func (Run) request()    {}
func (Work) request()   {}
func (Stream) request() {}
func (Prompt) request() {}

// Change returns the request that runs a function on the explorer's goroutine, and asks nothing further.
func Change(change func()) Request {
	return Call(func() Request {
		change()
		return nil
	})
}

// Tell returns the request that puts a plain message in the footer.
func Tell(message string) Request { return Say(text.Plain(message)) }

// Fail returns the request that shows an error on a page.
func Fail(title string, err error) Request { return Read{Title: title, Lines: text.Error(err)} }
