package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/a2a-cardscope/cardscope/decode"
	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/ui/internal/study"
)

// flags are those that several commands share.
type flags struct {
	network     load.Network
	input       string
	extended    bool
	left, right string
	output      string
	theme       string
}

// A choice is a flag with a fixed set of values.
type choice struct {
	value   *string
	allowed []string
}

func (c choice) String() string { return *c.value }
func (c choice) Type() string   { return strings.Join(c.allowed, "|") }

func (c choice) Set(value string) error {
	if !slices.Contains(c.allowed, value) {
		return fmt.Errorf("it must be one of %s", strings.Join(c.allowed, ", "))
	}
	*c.value = value
	return nil
}

func addChoice(command *cobra.Command, value *string, name, short, usage string, allowed ...string) {
	command.Flags().VarP(choice{value, allowed}, name, short, usage)
	complete(command, name, func() []string { return allowed })
}

// complete offers a flag's values to the shell. They are listed only when it asks.
func complete(command *cobra.Command, flag string, values func() []string) {
	_ = command.RegisterFlagCompletionFunc(flag, func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) { // the flag was just added
		return values(), cobra.ShellCompDirectiveNoFileComp
	})
}

func (f *flags) addOutput(command *cobra.Command, formats ...string) {
	addChoice(command, &f.output, "output", "o", "the format of the result (default text)", append([]string{"text"}, formats...)...)
}

// addSource adds the flags that say how to get and decode a source.
func (f *flags) addSource(command *cobra.Command) {
	set := command.Flags()
	addChoice(command, &f.input, "input", "", "how the source is encoded (default: JSON, else binary)",
		string(decode.JSON), string(decode.Binary), string(decode.Hex), string(decode.Base64))
	set.BoolVar(&f.extended, "extended", false, "go on to fetch the agent's extended card, and use that")
	set.StringVar(&f.network.Auth, "auth", "", "the Authorization header, as in 'Bearer TOKEN'; or set CARDSCOPE_AUTH")
	set.StringArrayVarP(&f.network.Headers, "header", "H", nil, "a request header, as 'Name: value'; may be repeated")
	set.StringVar(&f.network.CACert, "ca-cert", "", "trust the CAs in this PEM `file`")
	set.StringVar(&f.network.Cert, "cert", "", "a client certificate, as a PEM `file`")
	set.StringVar(&f.network.CertKey, "cert-key", "", "its key, as a PEM `file`")
	set.Var(seconds{&f.network.Timeout}, "timeout", "the limit on each request, as in 30s or 30 (default 10s)")
	set.StringVar(&f.network.Version, "a2a-version", "", "the A2A-Version to ask for the card with (default 1.0)")
	set.BoolVarP(&f.network.SkipTLSVerify, "skip-tls-verify", "k", false, "do not verify the server's certificate")
	set.BoolVar(&f.network.AllowPrivate, "allow-private", false, "let a public card send requests to private addresses")
	set.SortFlags = false
	command.ValidArgsFunction = func(_ *cobra.Command, _ []string, typed string) (sources []string, _ cobra.ShellCompDirective) {
		for _, example := range load.Examples() {
			if len(typed) > 1 && strings.HasPrefix(example.Source, typed) {
				sources = append(sources, example.Source+"\t"+example.About)
			}
		}
		return sources, cobra.ShellCompDirectiveDefault
	}
}

// seconds is a duration that, as in curl, may be a bare number.
type seconds struct{ value *time.Duration }

func (seconds) String() string { return "" }
func (seconds) Type() string   { return "duration" }

func (s seconds) Set(value string) (err error) {
	if strings.Trim(value, "0123456789.") == "" {
		value += "s"
	}
	if *s.value, err = time.ParseDuration(value); err != nil || *s.value <= 0 {
		return errors.New("it must be a time above zero, such as 30s")
	}
	return nil
}

func (f *flags) addPair(command *cobra.Command) {
	command.Flags().StringVar(&f.left, "left", "", "the `definition` on the left: a release, or a descriptor set (default v0.3.0)")
	command.Flags().StringVar(&f.right, "right", "", "the `definition` on the right (default v1.0.1)")
	for _, flag := range []string{"left", "right"} {
		_ = command.RegisterFlagCompletionFunc(flag, func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) { // just added
			return definitionNames(), cobra.ShellCompDirectiveDefault
		})
	}
}

func definitionNames() (names []string) {
	for _, definition := range schema.All() {
		names = append(names, definition.Name)
	}
	return names
}

func (f *flags) pair() (pair schema.Pair, err error) {
	pair = schema.DefaultPair()
	for side, name := range []string{f.left, f.right} {
		if name == "" {
			continue
		}
		if pair[side] = schema.Lookup(name); pair[side] != nil {
			continue
		}
		if _, err := os.Stat(name); err != nil {
			return pair, &model.Error{Message: fmt.Sprintf("%q is neither a definition nor a file", name), Hint: "the definitions are " + strings.Join(definitionNames(), ", ")}
		}
		data, err := load.ReadFile(name)
		if err != nil {
			return pair, err
		}
		if pair[side], err = schema.FromDescriptorSet(filepath.Base(name), data); err != nil {
			return pair, &model.Error{Source: name, Message: err.Error(), Hint: "make one with buf build -o FILE, or protoc --include_imports -o FILE"}
		}
	}
	return pair, nil
}

// loadOptions refuses to guess which of several hosts the credentials are for.
func (f *flags) loadOptions(sources ...string) (load.Options, schema.Pair, error) {
	options := load.Options{Encoding: decode.Encoding(f.input), Stdin: os.Stdin, Network: f.network, Extended: f.extended}
	options.Network.Auth = cmp.Or(f.network.Auth, os.Getenv("CARDSCOPE_AUTH"))
	if i := slices.Index(sources, load.Stdin); i >= 0 && slices.Contains(sources[i+1:], load.Stdin) {
		return options, schema.Pair{}, &model.Error{Message: "standard input can be read only once"}
	}
	var hosts []string
	for i := 0; i < len(sources) && options.Network.HasCredentials(); i++ {
		if host := load.Host(sources[i]); host != "" && !slices.Contains(hosts, host) {
			hosts = append(hosts, host)
		}
	}
	if len(hosts) > 1 {
		return options, schema.Pair{}, &model.Error{
			Message: "the credentials could be meant for " + model.Enumerate(hosts) + ", and must not reach the wrong one",
			Hint:    "take one host at a time, save one card to a file first, or write user:password@ in each URL; CARDSCOPE_AUTH counts too",
		}
	}
	pair, err := f.pair()
	options.Definitions = pair[:]
	return options, pair, err
}

// study loads the one source of a command.
func (f *flags) study(ctx context.Context, source string) (*study.Study, error) {
	options, pair, err := f.loadOptions(source)
	if err != nil {
		return nil, err
	}
	result, err := load.Card(ctx, source, options)
	if err != nil {
		return nil, err
	}
	economize(result.Card)
	return study.New(result, pair), nil
}

// economize collects garbage sooner for a big card. Nearly all of its readings live
// to the end, so the usual doubling of the heap would be memory spent on nothing.
func economize(card *model.Card) {
	if len(card.Text.Content) > 1<<20 {
		debug.SetGCPercent(35)
	}
}
