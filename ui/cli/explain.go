package cli

import (
	"io"
	"os"
	"regexp"
	"strings"

	"github.com/spf13/cobra"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/recipe"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/view/explain"
)

type explainFlags struct {
	markdown, codeOnly bool
	variant            recipe.Variant
}

// explain returns the command that explains an error or a topic.
func (s *session) explain() *cobra.Command {
	var f explainFlags
	command := &cobra.Command{
		Use:   "explain [TOPIC | ERROR | -]",
		Short: "Explain an error that an SDK printed, or a field, rule, client or server recipe",
		Long: `Explain an error that a client or a server printed: its causes, likeliest first,
and the fixes. Give the message or a traceback, or - to read standard input.

A topic is a field's name or protobuf number, an object such as AgentSkill, a
protocol release, a rule of check, a step of convert, a client, a JSON-RPC error
code, a method, or A2A-Version. With no topic, the command prints the table of
what changed between 0.3 and 1.0.

The topics python, js, go and dotnet give the recipe for a server of that SDK,
from its old card to serving both generations. A topic such as js:compat or
js:27 is one line of a recipe's code.`,
		Example: `  cardscope explain 'agent card has no supported interfaces'
  cardscope explain -32601
  cardscope explain js
  cardscope explain js --code
  cardscope explain go-2.7.0
  cardscope explain 13
  cardscope explain preferredTransport
  cardscope explain AgentCapabilities.4
  cardscope explain -o markdown`,
		ValidArgsFunction: func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
			return explain.Topics(), cobra.ShellCompDirectiveNoFileComp
		},
		RunE: func(command *cobra.Command, words []string) error {
			return s.runExplain(command, words, f)
		},
	}
	s.addOutput(command, "markdown")
	set := command.Flags()
	set.BoolVar(&f.markdown, "markdown", false, "the same as -o markdown")
	set.BoolVar(&f.codeOnly, "code", false, "print only a recipe's code")
	set.BoolVar(&f.variant.NoExtendedCard, "no-extended-card", false,
		"print a recipe's code for an agent without an extended card")
	set.BoolVar(&f.variant.Retired, "retired", false, "print a recipe's code for a server that has retired 0.3")
	s.addPair(command)
	return command
}

func (s *session) runExplain(command *cobra.Command, words []string, f explainFlags) error {
	const widestProse = 110
	pair, err := s.pair()
	if err != nil {
		return err
	}
	markdown := f.markdown || s.output == "markdown"
	codeOnly := f.codeOnly || f.variant != recipe.Variant{}
	server, isRecipe := recipe.Lookup(strings.Join(words, " "))
	width := min(s.out().Width, widestProse)
	switch {
	case codeOnly && !isRecipe:
		return usage(command, "only a recipe has code: give one of "+strings.Join(recipe.Names(), ", "))
	case markdown && len(words) > 0:
		return usage(command, "only the table of changes comes as Markdown")
	case markdown:
		s.out().Lines(explain.Markdown(pair)...)
	case codeOnly:
		s.out().Raw([]byte(server.Snippet(f.variant)))
	case isRecipe:
		s.out().Lines(explain.Recipe(server, width)...)
	case len(words) == 0:
		s.out().Lines(text.Wrap(explain.Overview(pair), width)...)
	default:
		lines, err := s.answer(words, pair)
		if err != nil {
			return err
		}
		s.out().Lines(text.Wrap(lines, width)...)
	}
	return nil
}

// answer explains the words of a command line or, for "-" alone, standard input.
func (s *session) answer(words []string, pair schema.Pair) ([]text.Line, error) {
	if len(words) > 1 || words[0] != load.Stdin {
		return explain.Answer(strings.Join(words, " "), pair)
	}
	const mostBytes = 1 << 20
	if isTerminal(os.Stdin) {
		s.tell(text.Muted("Paste the error, and then end the input with ctrl+d (on Windows, ctrl+z)."))
	}
	pasted, err := io.ReadAll(io.LimitReader(s.stdin, mostBytes+1))
	switch {
	case err != nil:
		return nil, err
	case len(pasted) > mostBytes:
		return nil, &model.Error{
			Message: "standard input is longer than the limit of 1 MiB for an error",
			Hint:    "give only the end of the log, as with tail -n 200",
			Blame:   model.BlameLimit,
		}
	}
	return explain.Answer(string(pasted), pair)
}

// shieldPastedWords keeps the words of explain that only look like flags, such as "-32601" or the "--->" of
// a .NET trace, from the flag parser. It puts a space before each, which explain ignores.
func shieldPastedWords(root *cobra.Command, words []string) []string {
	shielded := append([]string{}, words...) // cobra takes nil to mean the process's own arguments
	if command, _, err := root.Find(words); err != nil || command.Name() != "explain" {
		return shielded
	}
	flag := regexp.MustCompile(`^--?$|^--?[a-zA-Z][\w-]*(=|$)`)
	for i, word := range words {
		if strings.HasPrefix(word, "-") && !flag.MatchString(word) {
			shielded[i] = " " + word
		}
	}
	return shielded
}
