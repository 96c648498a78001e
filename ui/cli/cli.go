// Package cli holds the commands, their flags and their exit codes.
//
// Read cli.go first. [Main] makes one session, which holds the shared flags, the two outputs and the exit code.
// root.go adds the commands to it, and each command has a file of its name. A command loads its sources through
// source.go, prints with package report or with the package of the matching screen, and writes cards through
// deliver.go. A command returns an error if it cannot go on, and calls fail for one source among several.
package cli

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"os"
	"runtime/debug"
	"strconv"
	"sync"

	"github.com/charmbracelet/lipgloss"
	"github.com/charmbracelet/x/term"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/analysis"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/theme"
	"github.com/a2a-cardscope/cardscope/ui/internal/report"
)

// The exit codes other than 0.
const (
	exitAtFault     = 1 // the card or the agent is at fault
	exitCouldNotRun = 2 // the command could not do its work
)

// version is set by the release build.
var version string

// A session is one run of the program.
type session struct {
	flags
	out, err func() *report.Printer // made on first use, when --theme has been read
	exit     int
	progress string // the count that stands on the terminal
}

// Main runs a command line, without the program's name, and returns the exit code.
func Main(arguments []string) int {
	tuneCollector()
	addCredentials(arguments)
	s := new(session)
	s.stdin = bufio.NewReader(os.Stdin)
	s.out = s.printerFor(os.Stdout)
	s.err = s.printerFor(os.Stderr)
	root := s.root()
	root.SetArgs(shieldPastedWords(root, arguments))
	if err := refuseUnquoted(root, arguments); err != nil {
		s.fail(err)
	} else if err := root.ExecuteContext(context.Background()); err != nil {
		s.fail(err)
	}
	if err := s.out().Flush(); err != nil {
		s.fail(err)
	}
	return s.exit
}

func (s *session) printerFor(file *os.File) func() *report.Printer {
	return sync.OnceValue(func() *report.Printer {
		colours, _ := theme.New(s.theme, lipgloss.NewRenderer(file)) // the flag takes only themes that exist
		printer := report.NewPrinter(file, colours, widthOf(file))
		printer.Wraps = isTerminal(file)
		return printer
	})
}

func isTerminal(file *os.File) bool { return term.IsTerminal(file.Fd()) }

// widthOf returns the columns to print in: those of the terminal, or else $COLUMNS, or else a width for pipes.
func widthOf(file *os.File) int {
	const (
		narrowest = 40
		piped     = 160 // wide enough that few values are cut
		widest    = 1000
	)
	terminal, _, _ := term.GetSize(file.Fd())
	columns, _ := strconv.Atoi(os.Getenv("COLUMNS"))
	width := cmp.Or(max(0, terminal), max(0, columns), piped)
	return min(max(narrowest, width), widest)
}

// fail prints an error on stderr, and raises the exit code to match it.
func (s *session) fail(err error) {
	code := exitCouldNotRun
	if failure, ok := errors.AsType[*model.Error](err); ok && failure.Blame == model.BlameCard {
		code = exitAtFault
	}
	s.exit = max(s.exit, code)
	lines := text.Error(err)
	lines[0] = text.Join(text.Plain("cardscope: "), lines[0])
	s.tell(lines...)
}

// tell writes to stderr, after whatever has gone to stdout.
func (s *session) tell(lines ...text.Line) {
	s.showProgress("")
	_ = s.out().Flush() // Main reports a failure
	s.err().Lines(lines...)
	_ = s.err().Flush()
}

// flush writes out what both printers hold, stdout first.
func (s *session) flush() { s.tell() }

func (s *session) warn(warning string) {
	s.tell(text.Join(text.Warn("warning: "), text.Plain(warning)))
}

// blame sets exit code 1 if the card or the agent is at fault.
func (s *session) blame(atFault bool) {
	if atFault {
		s.exit = max(s.exit, exitAtFault)
	}
}

// currentVersion returns the release's version or, after go install, the module's.
func currentVersion() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

// mention says on stderr what must be known about how a card was loaded.
func (s *session) mention(source *load.Result) {
	s.tellNotices(source.Name, analysis.Notices(source))
}

func (s *session) tellNotices(source string, notices []analysis.Notice) {
	for _, notice := range notices {
		if notice.IsWarning {
			s.warn(source + ": " + notice.Text)
		} else {
			s.tell(text.Muted("note: " + source + ": " + notice.Text))
		}
	}
}

// about names the source in an error that does not know it.
func about(source string, err error) error {
	if failure, ok := errors.AsType[*model.Error](err); ok && failure.Source == "" {
		failure.Source = source
	}
	return err
}
